#!/usr/bin/env bash
# quti verify from the command line: files, formats and exit statuses.
set -euo pipefail
quti=$1
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder"

# expect STATUS TEXT ARGUMENT...: verify exits with STATUS, and prints TEXT among the rest.
expect() {
    local status=0 output
    output=$("$quti" verify "${@:3}" 2>&1) || status=$?
    if [[ $status != "$1" || $output != *"$2"* ]]; then
        printf 'verify %s: expected %s and "%s", got %s and:\n%s\n' "${*:3}" "$1" "$2" "$status" "$output"
        exit 1
    fi
}

"$quti" place general vs general --list --json >right
sed 's/"count":"54"/"count":"55"/' right >wrong
echo "54 positions" >prose

expect 0 "1 answer: 1 confirmed" right
expect 0 "1 answer: 1 confirmed" - <right
expect 1 "wrong, line 55: place general" right wrong
expect 1 "2 answers: 1 confirmed, 1 wrong" wrong right
expect 1 "is 55, but the list has 54" --quiet wrong
expect 1 '"verdict":"wrong","file":"wrong","line":55' --json wrong
expect 2 "prose, line 1: " prose right
expect 2 '"status":"error"' --json absent
expect 2 "no answer" - </dev/null
expect 2 "needs a file"
[[ $("$quti" verify --quiet right right) == $'confirmed\nconfirmed' ]]

{ printf '\xFF\xFE' && sed 's/$/\r/' right | iconv -f UTF-8 -t UTF-16LE; } >windows
expect 0 "1 confirmed" windows

echo '{"schema":1,"status":"exact","question":["place","30","queens","--board","30"],"count":"7"}' >hard
expect 3 "1 cut short" hard --time-limit 0.001

# An answer may be longer than a line of input.
{ head -n 54 right && printf '{"later":"%017000000d",' 0 && tail -n 1 right | cut -c 2-; } >long
expect 0 "1 confirmed" long --memory-limit 200M
"$quti" path king 0,0 --board 300 --json >table
expect 3 "past the memory limit" table --memory-limit 2M

# Ctrl-C ends the wait for more input. The first verdict shows that the handler is in place.
mkfifo pipe verdicts
"$quti" verify --quiet - <pipe >verdicts 2>/dev/null &
exec 3>pipe 4<verdicts
cat right >&3
read -r verdict <&4
kill -INT $!
status=0
wait $! || status=$?
[[ $verdict == confirmed && $status == 130 ]]
