// The parts of `tiles/` that are slow to compile can be compiled once, by src/wend.cpp. A program
// that links with that defines WEND_COMPILED, and then sees only their declarations.
//
//   WEND_DETAIL_DEFINES    whether this translation unit needs their definitions
//   WEND_DETAIL_LINKAGE    stands before each such function, where `inline` would
#pragma once

#if !defined(WEND_COMPILED) || defined(WEND_DETAIL_BUILDS_LIBRARY)
#define WEND_DETAIL_DEFINES 1
#else
#define WEND_DETAIL_DEFINES 0
#endif

#ifdef WEND_COMPILED
#define WEND_DETAIL_LINKAGE
#else
#define WEND_DETAIL_LINKAGE inline
#endif
