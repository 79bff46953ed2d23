foreach(part IN ITEMS core assets document effect sim check)
    add_subdirectory(${part})
endforeach()
