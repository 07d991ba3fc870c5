# shellcheck shell=bash
# Bash completion for keylathe. The command itself knows the words; see its completion.h.

_keylathe() {
    local kind kept candidate
    COMPREPLY=()
    if [[ $3 = *[\<\>] ]]; then
        compopt -o default
        return
    fi
    {
        IFS= read -r kind && IFS= read -r kept || return 0
        # Bash replaces only what follows the last = of a word.
        [[ $COMP_WORDBREAKS != *=* ]] || kept=${kept##*=}
        while IFS=$'\t' read -r candidate _; do
            COMPREPLY+=("$kept$candidate")
        done
    } < <(printf %s "${COMP_LINE:0:COMP_POINT}" | "${1/#\~/$HOME}" --complete 2>/dev/null)

    case $kind in
    files) compopt -o default ;;
    folders) compopt -o dirnames ;;
    *) [[ ${COMPREPLY[0]-} != *= ]] || compopt -o nospace ;;
    esac
}

complete -F _keylathe keylathe
