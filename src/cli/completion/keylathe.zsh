#compdef keylathe
# Zsh completion for keylathe. The command itself knows the words; see its completion.h.

local program=${(Q)words[1]} line entry
local -a answer finished unfinished

answer=("${(@f)$(print -rn -- "${words[1,CURRENT-1]} $PREFIX" |
    ${program/#\~/$HOME} --complete 2>/dev/null)}")
[[ -z $answer[2] ]] || compset -P "${(b)answer[2]}"

case $answer[1] in
files) _files ;;
folders) _files -/ ;;
*)
    for line in "${(@)answer[3,-1]}"; do
        entry=${${line%$'\t'}/$'\t'/:}
        if [[ ${line%%$'\t'*} == *= ]]; then
            unfinished+=("$entry")
        else
            finished+=("$entry")
        fi
    done
    _describe keylathe finished -- unfinished -S ''
    ;;
esac
