nebula_library(check SOURCES integrity.cpp LINKS nebula_document)
