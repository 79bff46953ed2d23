# CPack runs this on the staged files. Debian keeps man pages compressed.
file(GLOB_RECURSE pages "${CPACK_TEMPORARY_DIRECTORY}/*.1")
foreach(page IN LISTS pages)
    execute_process(COMMAND gzip -9 --no-name --force "${page}" COMMAND_ERROR_IS_FATAL ANY)
endforeach()

# Folders would otherwise follow the builder's umask.
execute_process(COMMAND chmod -R u=rwX,go=rX "${CPACK_TEMPORARY_DIRECTORY}" COMMAND_ERROR_IS_FATAL ANY)
