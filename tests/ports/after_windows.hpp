// wend's main headers after <windows.h>, with the macros that MSVC's copy of it has too.
#pragma once

#include <windows.h>

#include <cstddef>  // libstdc++ removes `min` and `max` here.

#undef small
#define small char
#define min(a, b) (((a) < (b)) ? (a) : (b))
#define max(a, b) (((a) > (b)) ? (a) : (b))

#include <wend/strategies/long_proof.hpp>
#include <wend/tiles.hpp>

#if !defined(min) || !defined(max) || !defined(near) || !defined(far) || !defined(small)
#error "wend has taken a macro of <windows.h> from the user"
#endif

// The tests that follow use these names.
#undef min
#undef max
#undef small
