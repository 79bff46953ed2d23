foreach(part IN ITEMS core assets codecs document effect sim draw audio kinds raster runtime bake atlas check inspect optimize)
    add_subdirectory(${part})
endforeach()
