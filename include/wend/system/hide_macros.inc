// Every public header begins with this file and ends with restore_macros.inc. Between them, the
// macros of <windows.h> that are ordinary words are hidden, and so are MSVC's remarks on the
// attributes and pragmas that are meant for g++ and clang, and on `fopen` and `getenv`.

// First, because libstdc++ removes `min` and `max` for good, and they must not come back.
#include <cstddef>

#include "wend/system/win32.hpp"

#pragma push_macro("far")
#pragma push_macro("max")
#pragma push_macro("min")
#pragma push_macro("near")
#pragma push_macro("small")
#undef far
#undef max
#undef min
#undef near
#undef small

// When it instantiates a template, g++ holds its parameters against the user's later globals.
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wshadow"
#endif

#ifdef _MSC_VER
#pragma warning(push)
#pragma warning(disable : 4068 4996 5030)
#endif
