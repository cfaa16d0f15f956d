// Every call to the operating system. os/interface.hpp lists them, and one of the others defines
// them. Define WEND_PORTABLE_OS to use the standard library alone.
#pragma once

#include "wend/core/os/interface.hpp"
#include "wend/core/os/portable.hpp"
#include "wend/core/os/posix.hpp"
#include "wend/core/os/windows.hpp"
