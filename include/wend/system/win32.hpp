// The few headers of Win32 that wend needs. <windows.h> may come before or after, but is not
// included: it would take `Rectangle`, `DrawText`, `ERROR` and thousands more names from the user.
#pragma once

#if defined(_WIN32) && !defined(WEND_PORTABLE_OS)

// MSVC's headers leave it to <windows.h> to name the processor.
#if defined(_M_AMD64) && !defined(_AMD64_)
#define _AMD64_
#elif defined(_M_ARM64) && !defined(_ARM64_)
#define _ARM64_
#elif defined(_M_IX86) && !defined(_X86_)
#define _X86_
#endif

#pragma push_macro("max")
#pragma push_macro("min")

// It defines `far` and `near`, which must stay, as a later <windows.h> needs them.
#include <minwindef.h>

#include <errhandlingapi.h>
#include <fileapi.h>
#include <handleapi.h>
#include <memoryapi.h>
#include <processenv.h>
#include <sysinfoapi.h>
#include <winerror.h>

#pragma pop_macro("max")
#pragma pop_macro("min")

#endif
