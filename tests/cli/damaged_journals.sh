#!/usr/bin/env bash
# Journals as they come back from volunteers, and slips that must not cost one. The arguments are
# nqueens and the forge.
# shellcheck source=tests/support/tap.sh
source "$(dirname "$0")/../support/tap.sh"
nqueens=("$(realpath "$1")")
forge=$(realpath "$2")
cd "$scratch" || exit

"${nqueens[@]}" 12 --checkpoint clean >/dev/null 2>&1
sed '1s/nqueens/nqu33ns/' clean >headless
{ printf '\xef\xbb\xbf' && cat clean; } >marked
iconv -t UTF-16 clean >wide
tr '\n' '\r' <clean >returns
gzip -c clean >old.journal.gz

for file in clean headless marked wide old.journal.gz; do
  cp "$file" before
  refuses 'will not be replaced' audit --report "$file" clean
  refuses 'will not be replaced' scale 8 --plot "$file"
  check "$file is as it was" cmp "$file" before
done
echo '# Audit of an N-Queens count for n=4' >page.md
run "${nqueens[@]}" audit clean --report page.md
check 'a report replaces a report' grep -q '^# Audit.*n=12' page.md

prints 14200 merge marked
run "${nqueens[@]}" merge - < <(cat clean marked)
check 'a byte order mark may stand where journals were joined' gave 0 14200 ''
head -n 9 marked >begun
run "${nqueens[@]}" 12 --checkpoint begun
prints 14200 merge begun
refuses 'saved as UTF-16' merge wide
refuses 'CR alone' merge returns
refuses 'compressed' merge old.journal.gz
refuses 'CR alone' 12 --checkpoint returns

run "${nqueens[@]}" merge - < <(head -c -1 clean)
check 'a lost last line end is named as the cause' gave 3 '' '*no line end*'
run "${nqueens[@]}" merge --salvage - <headless
check 'a damaged header is rebuilt in one pass' gave 0 14200 '*skipped: 1'
run "${nqueens[@]}" merge --salvage /dev/zero
check 'salvage gives up on endless input' gave 2 '' '*no record in 16 MiB'
run "${nqueens[@]}" merge - < <(head -n 1 clean && yes '')
check 'endless empty lines are refused too' one_line_refusal 'no record in 16 MiB'
run "${nqueens[@]}" merge - --time-limit 0.3 < <(head -n 1 clean && yes "$(tail -n 1 clean)")
check 'the time limit covers reading' gave 3 '' '*time limit*'

"$forge" 29 0 0 >large
run "${nqueens[@]}" 29 --checkpoint large --time-limit 0.000001
check 'and reading for a resume' gave 3 '' '*time limit*'
run "${nqueens[@]}" audit large --time-limit 0.000001 --json
check 'an audit that has not read all gives no hash' json_has '.verdict == "stopped" and .sha256 == null'
for command in merge status; do
  run "${nqueens[@]}" $command large --memory 12M
  [[ $err =~ needs\ ([0-9]+)\ MiB ]]
  run "${nqueens[@]}" $command large --memory "${BASH_REMATCH[1]}M"
  check "the memory that $command asks for is enough" gave 5 '*' '*a sample puts it near*'
done

mkdir target
cp begun target/real
ln -s target/real link
ln -s target/absent dangling
for name in link dangling; do
  prints 14200 merge clean -o $name
  check "merge -o keeps the $name, and writes where it leads" test -L $name -a -s $name
done
head -c 100000 large >target/.real.merging
prints 14200 merge clean -o link
check 'the draft of a killed merge goes with the next' test "$(ls -A target)" = $'absent\nreal'
prints 14200 merge link

"$forge" 12 0 8 1 >eight
"$forge" 12 0 16 1 >sixteen
run "${nqueens[@]}" merge eight sixteen --settle -o settled
check 'a recount that matches no record settles nothing' gave 5 '' '*matches no record*'
check 'and writes nothing' test ! -e settled
{ cat eight && tail -n +4 clean | grep -v '^chunk 0 ' | head -n 5; } >partly
run "${nqueens[@]}" audit partly --samples 7 --report failed.md
read -ra words < <(sed -n 's/^    nqueens audit JOURNAL... //p' failed.md)
run "${nqueens[@]}" audit partly "${words[@]}"
check 'the command that repeats a failed audit fails' test "$status" = 5 -a "${words[1]}" = 7

for character in '\xc2\x9b' '\xc2\x9d' '\xe2\x80\xae' '\x9b'; do
  label=$(printf 'a%bz' "$character")
  refuses 'no control characters' 8 --checkpoint labelled --label "$label"
  "$forge" 12 0 8 1 "label=$label" >labelled
  run "${nqueens[@]}" status labelled
  check "a journal's $character is not printed" gave 0 '*label=a[?]z*' ''
  refuses 'a[?]z' merge "$label"
done
