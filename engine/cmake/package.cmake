# Installation, the CMake package and the Debian package. Every path is relative to the prefix, so
# an installed tree can be moved.
include(CMakePackageConfigHelpers)

set(exported grundy_sdk grundy_library grundy_program)
install(TARGETS ${exported} EXPORT grundy RUNTIME DESTINATION bin LIBRARY DESTINATION lib)
install(DIRECTORY include/grundy DESTINATION include)
install(DIRECTORY docs DESTINATION share/doc/grundy)
install(FILES README.md DESTINATION share/doc/grundy)
install(DIRECTORY plugins/examples DESTINATION share/doc/grundy)

# The build tree is a package too, for plugins written beside a checkout.
set(package ${PROJECT_BINARY_DIR}/lib/cmake/grundy)
file(GENERATE OUTPUT ${package}/grundy-config.cmake CONTENT [[
include(${CMAKE_CURRENT_LIST_DIR}/grundy-targets.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/grundy-add-plugin.cmake)
]])
configure_file(engine/cmake/grundy-add-plugin.cmake ${package}/grundy-add-plugin.cmake COPYONLY)
write_basic_package_version_file(${package}/grundy-config-version.cmake COMPATIBILITY AnyNewerVersion)
export(TARGETS ${exported} NAMESPACE grundy:: FILE ${package}/grundy-targets.cmake)
install(EXPORT grundy NAMESPACE grundy:: FILE grundy-targets.cmake DESTINATION lib/cmake/grundy)
install(FILES ${package}/grundy-config.cmake ${package}/grundy-config-version.cmake
  ${package}/grundy-add-plugin.cmake DESTINATION lib/cmake/grundy)
add_dependencies(grundy_program grundy_library)

function(install_printed kind path)
  cmake_path(GET path PARENT_PATH folder)
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/${folder})
  add_custom_command(OUTPUT ${PROJECT_BINARY_DIR}/${path} DEPENDS grundy_program
    COMMAND grundy_program --print ${kind} > ${path} WORKING_DIRECTORY ${PROJECT_BINARY_DIR})
  add_custom_target(grundy_${kind} ALL DEPENDS ${PROJECT_BINARY_DIR}/${path})
  install(FILES ${PROJECT_BINARY_DIR}/${path} DESTINATION ${folder})
endfunction()
install_printed(man share/man/man1/grundy.1)
install_printed(bash share/bash-completion/completions/grundy)
install_printed(zsh share/zsh/vendor-completions/_grundy)
# So that building just the program leaves a tree that can be installed.
add_custom_target(grundy_product DEPENDS grundy_man grundy_bash grundy_zsh)

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB)
  set(CPACK_PACKAGE_CONTACT "The grundy maintainers")
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION math)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
  # --rule compiles at run time.
  set(CPACK_DEBIAN_PACKAGE_DEPENDS "g++ (>= 4:11) | clang (>= 1:14)")
  set(CPACK_DEBIAN_PACKAGE_SUGGESTS cmake)
  include(CPack)
endif()
