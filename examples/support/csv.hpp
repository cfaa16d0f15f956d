#pragma once

#include <string>

namespace cli {

/// A user's text as a field of CSV: in quotes, and after an apostrophe if a spreadsheet would take
/// it for a formula, a number, a date, a time or a truth value.
std::string csv_text(const std::string& text);

}  // namespace cli
