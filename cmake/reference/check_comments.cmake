# usage: cmake -DXML_DIR=FOLDER -P check_comments.cmake
# Fails if a public name in Doxygen's XML has no comment. Doxygen 1.9.4 warns of most, but is silent about others, such
# as enumerators, default constructors and the macros of a file without a comment.
cmake_minimum_required(VERSION 3.24)

set(no_comment "<briefdescription>[ \n]*</briefdescription>[ \n]*<detaileddescription>[ \n]*</detaileddescription>")
set(missing "")

file(GLOB pages ${XML_DIR}/class*.xml ${XML_DIR}/struct*.xml ${XML_DIR}/union*.xml ${XML_DIR}/concept*.xml
  ${XML_DIR}/namespacekedge*.xml ${XML_DIR}/*_8hpp.xml)
if(NOT pages)
  message(FATAL_ERROR "${XML_DIR} holds none of Doxygen's pages")
endif()

foreach(page IN LISTS pages)
  file(READ ${page} xml)
  if(xml MATCHES "<compounddef [^>]* prot=\"(private|protected)\"")
    continue()
  endif()
  string(REGEX MATCH "<compoundname>([^<]*)" owner "${xml}")
  set(owner ${CMAKE_MATCH_1})

  # The page becomes a list with a piece for each member and enumerator. Its own comment is in the last piece.
  string(REGEX REPLACE "[][;\\]" "" xml "${xml}")
  string(REGEX REPLACE "<(memberdef|enumvalue) " ";\\0" xml "${xml}")
  string(REGEX REPLACE "</(memberdef|enumvalue)>" ";" xml "${xml}")
  list(POP_BACK xml last)
  if(last MATCHES "${no_comment}" AND NOT page MATCHES "_8hpp[.]xml$")
    list(APPEND missing ${owner})
  endif()
  foreach(piece IN LISTS xml)
    if(piece MATCHES "^<(memberdef|enumvalue) [^>]*prot=\"public\"" AND piece MATCHES "${no_comment}"
        AND NOT piece MATCHES "<type>(friend )?(class|struct)</type>")
      string(REGEX MATCH "<name>([^<]*)" name "${piece}")
      list(APPEND missing "${CMAKE_MATCH_1} in ${owner}")
    endif()
  endforeach()
endforeach()

if(missing)
  list(JOIN missing "\n  " lines)
  message(FATAL_ERROR "These public names have no comment:\n  ${lines}")
endif()
