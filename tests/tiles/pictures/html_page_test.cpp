#include "wend/tiles/pictures/html_page.hpp"

#include <doctest/doctest.h>

#include <string>
#include <vector>

namespace html_page_test {

using wend::tiles::Board;
using wend::tiles::HtmlPage;
using wend::tiles::Move;

TEST_CASE("HtmlPage refuses an illegal move or a goal of another shape, and loses nothing") {
  const Board<> board({3, 2});
  HtmlPage page("title");
  CHECK(page.empty());
  page.add(board, std::vector{Move::down, Move::right});
  const std::string before = page.html();
  CHECK_THROWS_AS(page.add(board, std::vector{Move::down, Move::down}), wend::Error);
  CHECK_THROWS_AS(page.add(board, {}, Board<3>()), wend::Error);
  CHECK_FALSE(page.empty());
  CHECK(page.html() == before);
}

TEST_CASE("HtmlPage names no other file, and lets no text become markup") {
  HtmlPage page("</title><img>&amp;");
  page.add(Board<>(), {}, {}, "</select><img>");
  const std::string html = page.html();
  for (const char* part : {"<img", "src=", "href=", "url(", "://"}) {
    CHECK(html.find(part) == std::string::npos);
  }
  CHECK(html.find("<title>&lt;/title&gt;&lt;img&gt;&amp;amp;</title>") != std::string::npos);
}

}  // namespace html_page_test
