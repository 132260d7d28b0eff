#!/usr/bin/env bash
# The Windows program as a user meets it. The arguments are objdump and nqueens.exe.
# shellcheck source=tests/support/tap.sh
source "$(dirname "$0")/../support/tap.sh"
# shellcheck source=tests/support/manual.sh
source "$(dirname "$0")/../support/manual.sh"
root=$(realpath "$(dirname "$0")/../..")
objdump=$1 program=$(realpath "$2")
cd "$scratch" || exit
printf '#!/usr/bin/env bash\nexec wine %q "$@"\n' "$program" >nqueens
chmod +x nqueens
PATH=$scratch:$PATH
nqueens=(nqueens)

# Wine would mend such a fault, where Windows crashes.
run awk '/%[yz]mm/ && /\(/ { wide++; if ($2 ~ /^vmov(aps|apd|dqa)/) aligned++ } END { print (wide > 1000), aligned + 0 }' \
  < <("$objdump" --disassemble --no-show-raw-insn "$program")
check 'no wide move needs an aligned stack' gave 0 '1 0' ''
run grep -viE 'kernel32|advapi32|shell32|api-ms-win-crt' < <("$objdump" --private-headers "$program" | grep 'DLL Name')
check 'it needs only what Windows has' gave 1 '' ''

check 'its manifest allows long paths' grep -qa '>true</longPathAware>' "$program"

run nqueens info --json
check 'info names the CPU and the system' json_has '(.cpu | length) > 3 and .system == "Windows" and .system_release != null'

for shard in 0 1; do nqueens 13 --shard $shard/2 --checkpoint "дама ♛ $shard.journal" --label 'Zoë' 2>/dev/null; done
check 'names and labels outside ASCII are kept' grep -q 'label=Zoë ' 'дама ♛ 1.journal'
prints 73712 merge 'дама*.journal' -o 'всё.journal'
prints 73712 merge '.\дама ♛ ?.journal' -o '.\всё.journal'
check 'a journal has no CR, and a merge leaves no draft' test "$(grep -c $'\r' всё.journal) $(echo .[!.]*)" = '0 .[!.]*'
refuses 'cannot open ♞[*].journal: No such file' merge '♞*.journal'
refuses 'will not be replaced' audit всё.journal --report 'дама ♛ 0.journal'
refuses 'not a regular file' 8 --checkpoint NUL
run nqueens merge - <всё.journal
check 'a journal comes through standard input' gave 0 73712 ''
# The letter is U+041A, and in text mode its byte 0x1A would end the input.
run nqueens check < <(printf '# К\r\n1 3 0 2\r\n' | iconv -f UTF-8 -t UTF-16)
check 'and so does UTF-16, past the byte of Ctrl-Z' gave 0 valid "*skipped the title '# К'"
run bash -c 'nqueens list 16 | head -n 1; exit "${PIPESTATUS[0]}"'
check 'a reader that has had enough ends the list quietly' gave 141 '0 2 4 *' ''

# Wine draws its console on the terminal that `script` makes.
on_terminal() { run env -u NO_COLOR TERM=xterm script --quiet --return --command "stty cols 100 rows 30; $1" /dev/null </dev/null; }
on_terminal "nqueens check ♛"
check 'the console shows text outside ASCII' gave 2 '*cannot open ♛*' ''
on_terminal 'nqueens first 4 --format board'
# Wine's console takes escapes for text, and hides its cursor around each character.
check 'a board is sent in colour' grep -q '48;5;[0-9]*m' <<<"${out//$'\e'\[?25[hl]/}"
on_terminal 'nqueens 24 --progress --time-limit 1'
check 'and progress as a bar' gave 3 '*[[]------*n=24*' ''

for page in "$root/README.md" "$root"/docs/*.md; do run_examples "$page" python3 'cc example.c'; done
