// Results for standard output, messages for standard error, and numbers for people.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace cli {

/// Thrown when nobody reads standard output any more.
struct PipeClosed {};

/// Buffered. Both throw `PipeClosed`, or `wend::Error` if the output cannot be written.
void print(std::string_view text);
void flush();

void name_messages(const char* program);
/// A line after the program's name, with its control characters spelt out.
void message(std::string_view text);
/// Text for standard error that ends no line: a question, or a status that the next one replaces.
void prompt(std::string_view text);
void show_status(std::string_view text);

/// For the ranks that leave the talking to rank 0.
void fall_silent();

/// As in `2.50`.
std::string fixed(double number, int decimals);
/// As in `65,074`.
std::string grouped(std::uint64_t count);
/// As in `1 move` and `1,024 moves`.
std::string counted(std::uint64_t count, const std::string& noun);
/// As in `1.25 M`, `34 ms` and `200 MiB`.
std::string brief_count(double count);
std::string brief_seconds(double seconds);
std::string brief_bytes(std::uint64_t bytes);

}  // namespace cli
