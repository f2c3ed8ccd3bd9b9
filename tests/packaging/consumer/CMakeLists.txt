cmake_minimum_required(VERSION 3.21)
project(consumer LANGUAGES CXX)

if(GRUNDY_URL)
  include(FetchContent)
  FetchContent_Declare(grundy GIT_REPOSITORY ${GRUNDY_URL} GIT_TAG ${GRUNDY_TAG})
  FetchContent_MakeAvailable(grundy)
else()
  find_package(grundy REQUIRED)
endif()

add_executable(consumer main.cpp)
target_link_libraries(consumer PRIVATE grundy::grundy)
