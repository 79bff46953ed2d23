nebula_library(inspect
    SOURCES changes.cpp divergence.cpp sharing.cpp survey.cpp
    LINKS nebula_check)
