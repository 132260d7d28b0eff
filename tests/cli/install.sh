#!/usr/bin/env bash
# Installs the build whose folder is the argument, moves it, and uses it from there.
# shellcheck source=tests/cli/tap.sh
source "$(dirname "$0")/tap.sh"

run meson install -C "$1" --no-rebuild --destdir "$scratch/root"
check 'meson install succeeds' gave 0 '*' '*'
run "$(find "$scratch/root" -path '*/bin/nqueens')" 10
check 'the installed program counts' gave 0 724 ''

cat >"$scratch/client.c" <<'END'
#include <nqueens.h>
#include <stdio.h>

int main(void) {
  nq_result result;
  char text[NQ_DECIMAL_SIZE];
  return nq_count(10, NULL, &result) != NQ_OK || puts(nq_to_decimal(result.count, text)) < 0;
}
END
package=$(find "$scratch/root" -name nqueens.pc)
prefix=$scratch/root$(pkg-config --variable=prefix "$package")
read -ra flags < <(pkg-config --define-variable=prefix="$prefix" --cflags --libs "$package")
run "${CC:-cc}" -std=c11 -Wall -Wextra -pedantic -Werror "$scratch/client.c" "${flags[@]}" -o "$scratch/client"
check 'a client builds with pkg-config' gave 0 '' ''
run env LD_LIBRARY_PATH="$(dirname "$package")/.." "$scratch/client"
check 'the client counts' gave 0 724 ''
