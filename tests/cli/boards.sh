#!/usr/bin/env bash
# list, first, check and boards, as a user meets them.
# shellcheck source=tests/support/tap.sh
source "$(dirname "$0")/../support/tap.sh"

prints $'1 3 0 2\n2 0 3 1' list 4
prints $'2 4 1 3' list 4 --base 1 --limit 1
prints '' list 4 --limit 0
prints '' list 3
prints '\[\]' list 2 --format json
prints $'. Q . .\n. . . Q\nQ . . .\n. . Q .\n\n. . Q .\nQ . . .\n. . . Q\n. Q . .' list 4 --format board
prints '0 4 7 5 2 6 1 3' first 8
prints '0 2 4 1 3 12 14 11 17 19 16 8 15 18 7 9 6 13 5 10' first 20
run "${nqueens[@]}" list 6 --format json
check 'list --format json' json_has 'length == 4 and .[0][0] == ".Q...."'
run "${nqueens[@]}" first 3 --format json
check 'no solution is status 1' gave 1 '' '*no solution'
prints $'place  (0, 0)\n  reject (1, 0): on the column of (0, 0)\n*undo *\n1 3 0 2' first 4 --trace
run "${nqueens[@]}" list 26 --time-limit 0.3 --format json
check 'the time limit leaves a list whole but incomplete' gave 3 '\[*\]' '*list is incomplete'

nauck=(8 --queen '4,1' --queen '3,3')
prints 2 "${nauck[@]}"
prints 2 8 --queen 5,2 --queen 4,4 --base 1
prints '2 0 3 1' list 4 --block 0,1
prints '<svg*2 boards*#7d8389*#b3121b*>#2</text>*</svg>' list "${nauck[@]}" --block 0,0 --format svg
run "${nqueens[@]}" 8 --queen 0,0 --queen 7,7
check 'queens that attack have no completions' gave 0 0 '*note: * (0, 0) and (7, 7)*diagonal'
run "${nqueens[@]}" first 8 --queen 0,0 --queen 0,7
check 'nor a first one' gave 1 '' '*along their row*no solution'

with_input() { run "${nqueens[@]}" "${@:2}" <<<"$1"; }
with_input $'Two boards\n....\n....\n....\n....\n\n.*..\n....\n....\n....' count --board -
check 'a file gives a line for each board' gave 0 $'2\n1' '*standard input:1: skipped the title*'
with_input $'..\n..\n\n..\n.' count --board -
check 'every board is read before one is counted' gave 2 '' '*standard input:5: *'
with_input $'0\n0' first --board -
check 'first takes one board' gave 2 '' '*:2: a second board*'
with_input "$("${nqueens[@]}" first 65)" count --board -
check 'a board to complete has a limit' gave 2 '' '*at most 64 x 64'

with_input $'1 3 0 2\n1 3 0 0\n1 -1 0 2' check
check 'check names each fault' gave 1 $'valid\n* (2, 0) and (3, 0)*column\nrow 1 has no queen' ''
with_input '2 -1 1 3' check --partial --base 1
check '--partial accepts empty rows' gave 0 valid ''
with_input '1 2 3 4' check --json
check 'check --json' json_has '.valid == false and .fault == "diagonal" and .queens == [[1, 1], [2, 2]]'
with_input $'1 3 0 2\n\n1 3 0 2' check --all
check '--all names duplicates and gaps' gave 1 $'valid\nduplicate of the board on line 1\n1 of the 2 *1 missing' ''
for format in columns board json; do
  with_input "$("${nqueens[@]}" list 8 --format $format)" check --all
  check "a listing as $format passes" gave 0 '*92 of the 92 solutions for n=8; 0 missing' ''
  with_input "$("${nqueens[@]}" first 300 --format $format)" check
  check "so does a large board as $format" gave 0 valid ''
done
"${nqueens[@]}" first 1000000 >"$scratch/million"
prints valid check "$scratch/million"

with_input $'1 3 0 0\n[0]\n1 3 0 9\n2 0 3 1' check --size 4
check '--size settles doubts, and each fault is its own' gave 1 $'*column\n*is 1 x 1*must be 4\n* (3, 9) is off*\nvalid' ''
with_input 0 check --all --size 8
check 'a lone 0 is no answer for eight queens' gave 1 '0 of the 92 *' ''
for answer in '[]' 0 'Solutions: []'; do
  with_input "$answer" check --size 3
  check "$answer is right for n=3" gave 0 valid ''
done
with_input '[]' check --size 4 --json
check 'but not for n=4' json_has '.valid == false and .fault == "no_board"'
with_input '0 2 5 7 1 3 8 6 4' check --size 8
check 'a larger solution is not a numbered one' gave 1 '*is 9 x 9*' ''
with_input '1 3 0 2' count --board - --size 5
check 'a board to complete must have the size' gave 2 '' '*4 x 4, but --size is 5'
with_input $'0 1 2 3\n0 0 0 0' count --board - --size 4
check 'a list that looks like a heading is counted' gave 0 $'0\n0' '*attack*'
with_input $'1\n3\n0\n2' check
check 'a column of numbers gets no verdict on its first line' gave 2 '' '*'
with_input "$("${nqueens[@]}" list 8 | tail -n 91)" check --all --unique
check '--unique finds images of one solution' gave 1 '*up to symmetry*12 of the 12 unique solutions*' ''
with_input "$("${nqueens[@]}" list 8 --unique)" check --all --unique
check 'and passes one of each' gave 0 '*0 missing' ''
with_input "$("${nqueens[@]}" list "${nauck[@]}")" check --all --queen 4,1 --queen 3,3
check "--all counts a board's completions" gave 0 '*2 of the 2 completions*' ''
printf '.Q..\n....\n....\n..*.\n' >"$scratch/assignment"
with_input $'1 3 0 2\n2 0 3 1' check --board "$scratch/assignment"
check 'an answer must keep to the board' gave 1 $'* (3, 2) stands on a blocked*\n* (0, 1) is missing' ''

for problem in 6 16 40 '20 --queen 3,3 --block 0,1'; do
  read -ra words <<<"$problem"
  drawn=$("${nqueens[@]}" sample "${words[@]}" --samples 7 --seed 3 --threads 1)
  prints "$drawn" sample "${words[@]}" --samples 7 --seed 3 --threads 3
  with_input "$drawn" check --size "${words[@]}"
  check "the draws for $problem are solutions" test "$(grep -c '^valid$' <<<"$out")" = 7
done
check 'with no seed, draws differ' test "$("${nqueens[@]}" sample 20)" != "$("${nqueens[@]}" sample 20)"
run "${nqueens[@]}" sample 3 --format json
check 'nothing to draw is status 1' gave 1 '' '*no solution'

layouts=$(dirname "$0")/../boards/samples
set -f
while IFS=$'\t' read -r file command expected_status expected; do
  read -ra words <<<"$command"
  run "${nqueens[@]}" "${words[@]}" "$layouts/$file"
  if ((expected_status == 2)); then
    check "$command $file is refused: $expected" gave 2 '' "*$file:[1-9]*$expected*"
  else
    output=${expected// /$'\n'}
    check "$command $file gives $expected" gave "$expected_status" "${output/fault/the queens *}" '*'
  fi
done < <(tail -n +2 "$layouts/expected.tsv")
set +f
with_input $'*.\n.*' check
check 'a grid whose queens may be stars is refused' gave 2 '' '*--marks*'

prints 2 "${nauck[@]}" --engine join
prints 2 8 --queen b4 --queen D5 --double-check
prints ' 500  806 1165 1359 1631 1639 1639 1631 1359 1165  806  500' squares 12 --row 0
prints $'0,1,1,0\n*' squares 4 --csv
prints '<svg*92 in all*<title>18</title>*none*</svg>' squares 8 --format svg
run "${nqueens[@]}" squares 4 --block 0,1 --json
check 'squares --json' json_has '.count == "1" and .squares[0] == ["0", "0", "1", "0"]'
prints safe safe "${nauck[@]}" --square 0,4
run "${nqueens[@]}" safe "${nauck[@]}" --square 4,7
check 'safe names the attacker' gave 1 '*(4, 1)*row' ''
prints $'Q . . .\n. . + +\n. + . \\*\n. + + .' safe 4 --queen a4 --block 2,3
with_input $'QQ.\n.*.\n...' draw
check 'draw marks attacks' gave 0 $'Q!Q!.\n. \\* .\n. . .\n*along their row' ''
with_input '0 1 -1' draw --format svg
check 'and draws them as lines' gave 0 '<svg*<line *</svg>' ''
run "${nqueens[@]}" first 1000 --format svg
check 'a large solution is drawn as dots' test "$(grep -c '<circle' <<<"$out")" = 1000

refuses 'no board' check /dev/null
refuses 'not text' check /dev/zero
refuses 'No such file' count --board "$scratch/absent"
refuses 'Is a directory' check "$scratch"
refuses 'from 1 to 32' list 33
refuses 'from 1 to 100000000' first 100000001
refuses 'from 1 to 8' first 9 --trace
refuses 'from 1 to 64' 65 --queen 0,0
refuses 'too large to open' list 14 --format svg
refuses 'too large to open' first 10001 --format svg
refuses 'use --format columns' first 10001 --format board
refuses 'use --format json' list 4 --json
refuses 'off the board' 8 --queen 8,0
refuses 'off the board' 8 --block 0,1 --base 1
refuses 'both blocked' 8 --queen 1,2 --block 1,2
refuses 'such as 4,1' 8 --queen 4
refuses 'gives the size' 8 --board -
refuses 'of their own' --board - --queen 1,1
refuses '--unique does not' list "${nauck[@]}" --unique
refuses 'goes up to 32' 33 --queen 0,0 --engine join
refuses 'e9 is off' 8 --queen e9
refuses '--marks must' check --marks .. /dev/null
refuses 'off the board' squares 8 --row 8
refuses 'for list, --format must' list 4 --format csv
refuses '--unique needs --all' check --unique
refuses 'no symmetry' check --all --unique --queen 0,0
refuses 'both come from' check --board -
refuses "nqueens count 8" --size 8
refuses '--base applies only' 8 --base 1
refuses '--base does not' list 4 --format board --base 1
refuses '--memory' first 100000000 --memory 100M
