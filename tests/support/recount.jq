# Recounts the output of `nqueens chunk --describe` by the rule in docs/chunks.md.
def placements($rows; $columns; $colour; $queens):
  if ($rows | length) != ($columns | length) then 0
  elif $rows == [] then 1
  else $rows[0] as $r
    | [$columns[] as $c
       | select(($r + $c) % 2 == $colour and all($queens[]; .[0] + .[1] != $r + $c and .[0] - .[1] != $r - $c))
       | placements($rows[1:]; $columns - [$c]; $colour; $queens + [[$r, $c]])] | add // 0
  end;
def rank($set; $a): if $set.key < $a.key then 2 elif $set.key == $a.key then 1 else 0 end;

. as $chunk | [range(.n)] as $all
| [.A.sets[] as $a | .B.sets[] as $b | .C.sets[] as $c | .D.sets[] as $d
   | ($a.lines + $b.lines) as $rows | ($c.lines + $d.lines) as $columns
   | .weight * $a.weight * $c.weight * $d.weight
     * (if .B.ranked then rank($b; $a) else 1 end)
     * ([(select(.C.ranked) | rank($c; $a)), (select(.D.ranked) | rank($d; $a))] | min // 1)
     * placements($rows; $columns; .colour; [])
     * ([.moves[] as [$down, $right]
         | placements($all - ($rows | map(. + $down)); $all - ($columns | map(. + $right));
                      ($chunk.colour + $down + $right + 1) % 2; [])] | add)]
| add
