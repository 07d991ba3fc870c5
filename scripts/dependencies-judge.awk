# Reads the layers, and then the output of dependencies-list.awk. Prints each broken rule of
# scripts/dependencies, and exits with 1 if there is one.

function complain(complaint) {
    print complaint
    status = 1
}

function check_layers(user, used, use) {
    if (user != used && !((user, used) in is_allowed)) {
        complain("the layer " user " may not use " used ": " use)
    }
    is_used[user, used] = 1
}

# Joins the two entries of the deepest folder that holds both files.
function add_edge(user, used, use,    depth, folder, from, to) {
    for (depth = 1; user[depth] == used[depth]; depth++) folder = folder user[depth] "/"
    from = folder user[depth]
    to = folder used[depth]
    if (!(from in edges)) entries[++entry_count] = from
    if (!((from, to) in example)) {
        example[from, to] = use
        edges[from] = edges[from] " " to
    }
}

function report_cycle(first, last,    i, steps) {
    for (i = first; i <= last; i++) {
        steps = steps "\n    " example[trail[i], trail[i < last ? i + 1 : first]]
    }
    complain("a cycle through " trail[first] ":" steps)
}

function visit(entry, depth,    count, targets, i) {
    if (entry in is_done) return
    if (entry in depth_of) return report_cycle(depth_of[entry], depth - 1)
    depth_of[entry] = depth
    trail[depth] = entry
    count = split(edges[entry], targets, " ")
    for (i = 1; i <= count; i++) visit(targets[i], depth + 1)
    is_done[entry] = 1
}

NR == FNR {
    for (i = 2; i <= NF; i++) is_allowed[$1, $i] = 1
    next
}

$1 != $2 {
    split($1, user_path, "/")
    split($2, used_path, "/")
    use = $1 " uses " $2 " (" $3 ")"
    has_code[user_path[1]] = 1
    check_layers(user_path[1], used_path[1], use)
    add_edge(user_path, used_path, use)
}

END {
    for (pair in is_allowed) {
        split(pair, part, SUBSEP)
        if (part[1] in has_code && !(pair in is_used)) {
            complain("the layer " part[1] " names " part[2] ", but does not use it")
        }
    }
    for (i = 1; i <= entry_count; i++) visit(entries[i], 1)
    exit status
}
