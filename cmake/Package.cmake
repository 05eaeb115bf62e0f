# `cpack` builds the .deb, and `cpack --config CPackSourceConfig.cmake` the source archive.

set(CPACK_PACKAGE_CONTACT "The quti developers")
set(CPACK_PACKAGE_DESCRIPTION
    "A command and C library for the squares that pieces attack, their fewest moves,
their peaceful placements, and the fewest flips that sort a stack of pancakes.")
set(CPACK_RESOURCE_FILE_LICENSE "${PROJECT_SOURCE_DIR}/LICENSE")
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)

# quti-mpi is left out, so that the package does not need MPI.
set(CPACK_GENERATOR DEB)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_COMPONENTS_ALL quti)
set(CPACK_COMPONENTS_GROUPING ALL_COMPONENTS_IN_ONE)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION math)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libgmp-dev, libjansson-dev, libutf8proc-dev, zlib1g-dev")

set(CPACK_SOURCE_GENERATOR TGZ)
set(CPACK_SOURCE_PACKAGE_FILE_NAME "quti-${PROJECT_VERSION}")
string(REGEX REPLACE "[][().+*?^$|]" "\\\\\\0" source "${PROJECT_SOURCE_DIR}")
string(REGEX REPLACE "[][().+*?^$|]" "\\\\\\0" binary "${PROJECT_BINARY_DIR}")
set(CPACK_SOURCE_IGNORE_FILES
    "^${source}/(\\.git|build[^/]*|\\.mypy_cache|\\.ruff_cache)(/|$)" "^${binary}/" "/__pycache__")

include(CPack)
