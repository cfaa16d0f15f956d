"""wend as a Conan 2 package: `conan create .`"""

import re
from pathlib import Path
from typing import Any

from conan import ConanFile
from conan.tools.build import check_min_cppstd
from conan.tools.cmake import CMake, CMakeToolchain, cmake_layout


class Wend(ConanFile):
    name = "wend"
    description = "Header-only C++20 state-space search, with a sliding-tile puzzle solver"
    license = "MIT"
    package_type = "header-library"
    settings: Any = "os", "arch", "compiler", "build_type"
    exports_sources = "CMakeLists.txt", "LICENSE", "cmake/*", "include/*", "src/wend*"
    implements = ["auto_header_only"]
    no_copy_source = True

    def set_version(self) -> None:
        header = Path(self.recipe_folder, "include/wend/core/version.hpp").read_text()
        self.version = re.findall(r'version = "([^"]+)"', header)[0]

    def validate(self) -> None:
        check_min_cppstd(self, 20)

    def layout(self) -> None:
        cmake_layout(self)

    def generate(self) -> None:
        toolchain = CMakeToolchain(self)
        toolchain.cache_variables.update(WEND_BUILD_PROGRAMS=False, WEND_CUDA=False)
        toolchain.generate()

    def package(self) -> None:
        cmake = CMake(self)
        cmake.configure()
        cmake.install()

    def package_info(self) -> None:
        self.cpp_info.bindirs = []
        self.cpp_info.libdirs = []
        if self.settings.os in ("Linux", "FreeBSD"):
            self.cpp_info.system_libs = ["pthread"]
        # find_package reads wend's own files, which offer its components too.
        self.cpp_info.set_property("cmake_find_mode", "none")
        self.cpp_info.builddirs = ["share/cmake/wend"]
