// The bytes of a checkpoint, which docs/internals/formats.md fixes: a name, a version, the encoded
// records, and a checksum.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <system_error>
#include <vector>

#include "wend/strategies/proof/record.hpp"
#include "wend/system/checksum.hpp"
#include "wend/system/error.hpp"
#include "wend/system/file.hpp"

namespace wend::detail {

inline constexpr std::string_view checkpoint_magic = "wend checkpoint\n";
inline constexpr std::uint64_t checkpoint_version = 1;
inline constexpr std::size_t checksum_bytes = 8;

inline std::string encoded(const ProofRecord& record) {
  ByteWriter out;
  write(out, record);
  return out.bytes();
}

inline ProofRecord decoded_record(std::string_view bytes) {
  ProofRecord record;
  ByteReader in(bytes);
  read(in, record);
  return record;
}

inline std::string checksum_text(std::string_view bytes) {
  const std::uint64_t sum = checksum(std::as_bytes(std::span(bytes)));
  std::string text;
  for (std::size_t i = 0; i < checksum_bytes; ++i) text += static_cast<char>(sum >> 8 * i);
  return text;
}

/// Stops at a wrong beginning, so that a huge file of another kind is not read.
inline std::string read_checkpoint_bytes(const std::string& path) {
  // Opening a pipe would wait for a writer.
  if (std::error_code failure; std::filesystem::is_other(path_of(path), failure)) {
    throw Error("is some other kind of file");
  }
  const File file = open_file(path, "rb");
  std::string bytes;
  std::array<char, 4096> block{};
  while (const std::size_t size =
             file ? std::fread(block.data(), 1, block.size(), file.get()) : 0) {
    bytes.append(block.data(), size);
    if (!checkpoint_magic.starts_with(std::string_view(bytes).substr(0, checkpoint_magic.size()))) {
      throw Error("is some other kind of file");
    }
  }
  if (file && std::ferror(file.get()) == 0) return bytes;
  throw Error("cannot be read: " + last_file_error().message());
}

inline std::vector<std::string> parse_checkpoint(std::string_view bytes) {
  if (bytes.empty()) throw Error("is empty; remove it to start afresh");
  if (bytes.size() <= checkpoint_magic.size() + checksum_bytes) {
    throw Error("is corrupt: it is cut short");
  }
  const std::string_view body = bytes.substr(0, bytes.size() - checksum_bytes);
  const std::uint64_t version = static_cast<unsigned char>(body[checkpoint_magic.size()]);
  if (version != checkpoint_version) {
    throw Error("has format version " + std::to_string(version) + ", and this wend reads version " +
                std::to_string(checkpoint_version));
  }
  if (checksum_text(body) != bytes.substr(body.size())) {
    throw Error("is corrupt: its checksum is wrong");
  }
  std::vector<std::string> records;
  try {
    ByteReader in(body.substr(checkpoint_magic.size() + 1));
    while (!in.at_end()) decoded_record(records.emplace_back(in.text()));
  } catch (const Error& error) {
    throw Error(std::string("is corrupt: ") + error.what());
  }
  return records;
}

/// The encoded records; none if there is no such file. Throws `CheckpointError`.
inline std::vector<std::string> read_records(const std::string& path) {
  std::error_code failure;
  if (std::filesystem::status(path_of(path), failure).type() ==
      std::filesystem::file_type::not_found) {
    return {};
  }
  try {
    return parse_checkpoint(read_checkpoint_bytes(path));
  } catch (const Error& fault) {
    throw CheckpointError("the checkpoint " + path + " " + fault.what());
  }
}

inline std::error_code write_records(const std::string& path,
                                     const std::vector<std::string>& records) {
  ByteWriter out;
  out.number(checkpoint_version);
  for (const std::string& record : records) out.text(record);
  std::string bytes = std::string(checkpoint_magic) + out.bytes();
  bytes += checksum_text(bytes);
  return replace_file(path, {std::as_bytes(std::span(bytes))});
}

}  // namespace wend::detail
