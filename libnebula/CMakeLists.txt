foreach(part IN ITEMS core assets document check)
    add_subdirectory(${part})
endforeach()
