# Usage: awk -v out=FILE -f extract.awk kind=story PAGE... kind=program PAGE... kind=reference PAGE...
# Joins the ```cpp blocks of the pages into one program, with a namespace for each page. Errors name the page and its line.
#
# Includes go to the top. A struct or a template goes to the page's namespace, since a function cannot hold every kind.
# So does a block with a `main`, and all of a program. The other lines go into one function, where each block opens a
# new scope, and so can use or hide the names of the blocks above it.

function located(line) { return "#line " FNR " \"" FILENAME "\"\n" line "\n" }

function end_block() {
  if (page_kind == "program") {
    outer = outer whole
  } else if (whole ~ /\nint main\(/) {
    outer = outer "namespace program_" FNR " {\n" whole "}\n"
  } else {
    outer = outer types
    body = body "{\n" statements
    closing = closing "}"
  }
}

function end_page(    name) {
  if (outer body == "") {
    if (page != "" && page_kind != "reference") code = code "#error " page " has no C++\n"
    return
  }
  name = "page_" (++pages)
  code = code "namespace " name " {\n" (page_kind == "reference" ? "using namespace given;\n" : "") outer
  # Nothing calls a reference page's function, so as an inline one it is checked but costs no code.
  if (page_kind != "program") code = code "inline int run() {\n" body closing "\nreturn 0;\n}\n"
  code = code "}\n"
  if (page_kind != "reference") table = table "{\"" page "\", " name (page_kind == "program" ? "::main" : "::run") "},\n"
  outer = body = closing = ""
}

FNR == 1 { end_page(); page = FILENAME; page_kind = kind }
/^```cpp/ { in_block = 1; in_type = 0; whole = types = statements = ""; next }
!in_block { next }
/^```/ { in_block = 0; end_block(); next }
/^#include/ { includes = includes located($0); next }
{
  line = $0
  # Only the real main may leave out its return.
  if (line ~ /^int main\(/) in_main = 1
  if (in_main && line ~ /^}/) { line = "return 0; }"; in_main = 0 }
  whole = whole located(line)

  if (line ~ /^(struct|class|template) /) in_type = 1
  if (in_type) types = types located(line); else statements = statements located(line)
  if (line ~ /^(}|(struct|class) .*};)/) in_type = 0
}

END {
  end_page()
  printf "#include \"fixture.hpp\"\n%s%s", includes, code > out
  printf "int main(int argc, char** argv) {\nreturn run_page(argc == 2 ? argv[1] : \"\", {\n%s});\n}\n", table > out
}
