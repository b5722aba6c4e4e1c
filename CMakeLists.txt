cmake_minimum_required(VERSION 3.18...3.31)
project(tansmith LANGUAGES NONE)

if("$ENV{CXX}" STREQUAL "")  # the check would drop a named compiler's arguments, as in CXX="zig c++"
  include(CheckLanguage)
  check_language(CXX)
  if(NOT CMAKE_CXX_COMPILER)
    unset(CMAKE_CXX_COMPILER CACHE)  # so that the next try looks again
    message(FATAL_ERROR
      "Tansmith needs a C++17 compiler and found none. Install one (Debian or Ubuntu: apt install g++; "
      "macOS: xcode-select --install; Windows: Visual Studio Build Tools), then try again.")
  endif()
endif()
enable_language(CXX)

set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(nanobind CONFIG REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS kernel/*.cpp)
list(FILTER sources EXCLUDE REGEX "kernel/bindings/")
add_library(loops STATIC ${sources})
set_target_properties(loops PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden)
target_include_directories(loops PUBLIC kernel)
if(MSVC)
  target_compile_options(loops PUBLIC /utf-8)  # or it reads the sources in the local code page
else()
  # Fused multiply-adds round differently, and a seed must give the same figures on every processor.
  target_compile_options(loops PRIVATE -Wall -Wextra -ffp-contract=off -fno-math-errno)
endif()

file(GLOB bindings CONFIGURE_DEPENDS kernel/bindings/*.cpp)
nanobind_add_module(_kernel NB_STATIC ${bindings})
target_link_libraries(_kernel PRIVATE loops)
install(TARGETS _kernel LIBRARY DESTINATION tansmith)
