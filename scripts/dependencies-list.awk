# Reads C files as clang-format lays them out. Prints "USER USED REASON" wherever a file includes
# another, and wherever a .c file names a function or a table that another one defines. A
# name that is also a type's or an inline function's somewhere proves nothing, and is passed over.

BEGIN {
    for (i = 1; i < ARGC; i++) is_source[ARGV[i]] = 1
}

function without_comments_and_strings(line,    code, token) {
    if (in_comment) line = "/*" line
    in_comment = 0
    while (match(line, /"([^"\\]|\\.)*"|'([^'\\]|\\.)*'|\/\*/)) {
        code = code substr(line, 1, RSTART - 1) " "
        token = substr(line, RSTART, RLENGTH)
        line = substr(line, RSTART + RLENGTH)
        if (token != "/*") continue
        in_comment = !index(line, "*/")
        line = in_comment ? "" : substr(line, index(line, "*/") + 2)
    }
    return code line
}

function note_include(name,    folder, path) {
    folder = FILENAME
    sub(/[^\/]*$/, "", folder)
    path = folder name
    while (sub(/[^\/.]+\/\.\.\//, "", path)) continue
    if (!(path in is_source)) path = name
    if (!(path in is_source)) path = "crypto/" name
    if (path in is_source) print FILENAME, path, "#include"
    # The public headers are the cipher library's, but for that of the toolkit.
    else if (name == "keylathe/toolkit.h") print FILENAME, "api/" name, "#include"
    else if (name ~ /^keylathe\//) print FILENAME, "crypto/" name, "#include"
}

# `head` runs from the start of a line to the "{" or "=" of a definition.
function note_definition(head,    name) {
    name = head
    sub(/ *[[(=].*/, "", name)
    sub(/.*[ *]/, "", name)
    if (FILENAME ~ /\.h$/) is_ambiguous[name] = 1
    else if (head ~ /(^| )(static|KL_[A-Z_]*INLINE) /) is_own[FILENAME, name] = 1
    else if (head ~ /^[^{]*[(=]/ && name != "main") definer[name] = FILENAME
}

/^#include / {
    note_include(substr($2, 2, length($2) - 2))
    next
}

{
    code = without_comments_and_strings($0)
    if (head != "" || code ~ /^[A-Za-z]/) head = head code " "
    if (head ~ /[{=]/) note_definition(head)
    if (head ~ /[{=;]/) head = ""

    count = split(code, words, /[^A-Za-z0-9_]+/)
    for (i = 1; i <= count; i++) {
        if (!index(words[i], "_")) continue
        if (code ~ /^(typedef|\})/) is_ambiguous[words[i]] = 1
        if (FILENAME ~ /\.c$/) is_named[FILENAME, words[i]] = 1
    }
}

END {
    for (pair in is_named) {
        split(pair, part, SUBSEP)
        if (pair in is_own || part[2] in is_ambiguous) continue
        if (part[2] in definer) print part[1], definer[part[2]], part[2]
    }
}
