# Writes PAGE from the --help of TOOL, with HELP2MAN. OTHERS are the other tools, and MANUAL is the docs' folder.
# help2man lays out the options well. The purpose, examples and exit codes are handed to it as sections.
cmake_minimum_required(VERSION 3.22)

execute_process(COMMAND "${TOOL}" --help OUTPUT_VARIABLE help COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND "${TOOL}" --version OUTPUT_VARIABLE version COMMAND_ERROR_IS_FATAL ANY)
cmake_path(GET TOOL FILENAME name)
if(NOT help MATCHES "^(([^\n])([^\n]*)\\.\n.*)\nExamples:\n(.*)\n\nExit codes: ([^\n]*)\\.\n")
    message(FATAL_ERROR "${name} --help must start with a sentence, and end with examples and exit codes.")
endif()
set(options "${CMAKE_MATCH_1}")
string(TOLOWER "${CMAKE_MATCH_2}" purpose)
string(APPEND purpose "${CMAKE_MATCH_3}")
set(examples "${CMAKE_MATCH_4}")
set(exit_codes "${CMAKE_MATCH_5}")

# "-o,--output" becomes "-o, --output".
string(REGEX REPLACE "(\n  -.),--" "\\1, --" options "${options}")
string(REPLACE "\nArguments:\n" "\nOptions:\n\nArguments:\n" options "${options}")
string(REGEX REPLACE "(\nArguments:\n.*)\nOptions:\n" "\\1\nThis tool:\n" options "${options}")

# An example is a command, then perhaps what it does, after a gap or indented below. Its hyphens and quotes must
# survive being copied. A line that is not indented is a note.
string(REGEX REPLACE "\n+([^ \n])" "\n.PP\n\\1" examples "${examples}")
string(REGEX REPLACE "\n   +" "  " examples "${examples}")
string(REPLACE "\\" "\\e" examples "${examples}")
string(REPLACE "-" "\\-" examples "${examples}")
string(REPLACE "'" "\\(aq" examples "${examples}")
string(REGEX REPLACE "\n +(([^ \n]+ ?)+) *([^\n]*)" "\n.TP\n\\\\fB\\1\\\\fR\n\\\\&\\3" examples "\n${examples}")
string(REGEX REPLACE "(, )?([0-9]+) " "\n.TP\n.B \\2\n" exit_codes "${exit_codes}")

list(SORT OTHERS)
list(TRANSFORM OTHERS REPLACE "(.+)" ".BR \\\\%\\1 (1)")
list(JOIN OTHERS ",\n" OTHERS)

# help2man wants a program to run, so it is given cat, with these files as the options that print help and version.
set(work "${PAGE}.parts")
file(WRITE "${work}/help" "${options}")
file(WRITE "${work}/version" "${version}")
file(WRITE "${work}/sections" "[<DESCRIPTION]\n.nh\n.ad l\n" # Flags and file names are never hyphenated.
    "[EXIT STATUS]${exit_codes}\n[EXAMPLES]${examples}\n"
    "[SEE ALSO]\n${OTHERS}\n.PP\nThe manual is in \\fI${MANUAL}\\fR, under the prefix that Nebula is installed in.\n")
execute_process(
    COMMAND "${HELP2MAN}" --no-info "--name=${purpose}" --manual=Nebula --help-option=help --version-option=version
            --include=sections "--output=${PAGE}" cat
    WORKING_DIRECTORY "${work}" COMMAND_ERROR_IS_FATAL ANY)
file(REMOVE_RECURSE "${work}")
