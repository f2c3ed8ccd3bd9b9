find_package(Boost 1.74 REQUIRED)
find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(spdlog REQUIRED)
find_package(Threads REQUIRED)
find_library(GMP_LIBRARY gmp REQUIRED)

file(GLOB engine_sources CONFIGURE_DEPENDS
  core/*.cpp notation/*.cpp loader/*.cpp search/*.cpp tables/*.cpp sums/*.cpp study/*.cpp)
add_library(grundy_engine STATIC ${engine_sources})
target_include_directories(grundy_engine PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(grundy_engine
  PUBLIC GRUNDY_VERSION="${PROJECT_VERSION}" PRIVATE BOOST_DLL_USE_STD_FS)
target_link_libraries(grundy_engine
  PUBLIC grundy::sdk fmt::fmt
  PRIVATE Boost::headers spdlog::spdlog Threads::Threads ${GMP_LIBRARY} ${CMAKE_DL_LIBS})

file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.cpp)
add_executable(grundy_program ${cli_sources})
target_link_libraries(grundy_program PRIVATE grundy_engine CLI11::CLI11 nlohmann_json::nlohmann_json)
set_target_properties(grundy_program PROPERTIES
  OUTPUT_NAME grundy RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
