# What `cmake --install` puts under the prefix. Nothing installed names the prefix, so it can move.
include(CMakePackageConfigHelpers)

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME quti)
set(QUTI_ZSH_FOLDER site-functions CACHE STRING "Where zsh looks; Debian has vendor-completions")
set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/quti")

install(TARGETS quti)
install(TARGETS quti_shared quti_static EXPORT quti)
install(DIRECTORY include/quti TYPE INCLUDE)
install(FILES LICENSE README.md README.zh-CN.md TYPE DOC)
install(DIRECTORY docs examples TYPE DOC PATTERN "*.scd" EXCLUDE)

install(EXPORT quti NAMESPACE quti:: FILE quti-targets.cmake DESTINATION "${package_folder}")
configure_file(cmake/quti-config.cmake.in quti-config.cmake @ONLY)
write_basic_package_version_file(quti-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES "${PROJECT_BINARY_DIR}/quti-config.cmake"
              "${PROJECT_BINARY_DIR}/quti-config-version.cmake" DESTINATION "${package_folder}")

file(RELATIVE_PATH pc_includedir "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig"
     "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
string(REPLACE ";" " " pc_requires "${QUTI_MODULES}")
configure_file(cmake/quti.pc.in quti.pc @ONLY)
install(FILES "${PROJECT_BINARY_DIR}/quti.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")

# Writes what a shell command prints to a file in the build folder, and installs that.
function(quti_install_output file destination name command)
  add_custom_command(OUTPUT ${file} COMMAND sh -c "${command} > ${file}" DEPENDS ${ARGN} VERBATIM)
  add_custom_target(write_${file} ALL DEPENDS ${file})
  install(FILES "${PROJECT_BINARY_DIR}/${file}" DESTINATION "${destination}" RENAME ${name})
endfunction()

if(NOT CMAKE_CROSSCOMPILING)
  quti_install_output(quti.bash "${CMAKE_INSTALL_DATADIR}/bash-completion/completions" quti
                      "'$<TARGET_FILE:quti>' --completions bash" quti)
  quti_install_output(quti.zsh "${CMAKE_INSTALL_DATADIR}/zsh/${QUTI_ZSH_FOLDER}" _quti
                      "'$<TARGET_FILE:quti>' --completions zsh" quti)
endif()

find_program(SCDOC scdoc)
if(SCDOC)
  quti_install_output(quti.1 "${CMAKE_INSTALL_MANDIR}/man1" quti.1
                      "'${SCDOC}' < '${PROJECT_SOURCE_DIR}/docs/quti.1.scd'" docs/quti.1.scd)
else()
  message(STATUS "The manual page needs scdoc, and is left out")
endif()
