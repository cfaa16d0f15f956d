// Every call to the operating system. os/interface.hpp lists them, and one of the others defines
// them. Define WEND_PORTABLE_OS to use the standard library alone.
#pragma once

#include "wend/system/os/interface.hpp"
#include "wend/system/os/portable.hpp"
#include "wend/system/os/posix.hpp"
#include "wend/system/os/windows.hpp"
