/* Boards as people save them, and as sheets write them. */
#include <stdio.h>
#include <string.h>

#include "core/board.h"
#include "support/scratch.h"
#include "support/testing.h"

/* Every board as its rows, with a slash between them and a space after. */
static char boards[1 << 14];
static char message[NQ_MESSAGE_SIZE];
static int notes;

static int describe(const nq_position *position, void *user) {
  (void)user;
  char *to = strchr(boards, '\0');
  for (int row = 0; row < position->n; row++) {
    for (int column = 0; column < position->n; column++)
      *to++ = position->board ? nq_square_mark(position->board, row, column)
                              : ".Q"[position->columns[row] == column];
    *to++ = row + 1 < position->n ? '/' : ' ';
  }
  *to = '\0';
  return 0;
}

static void count_note(const char *text, void *user) {
  (void)text;
  (void)user;
  notes++;
}

static nq_status read_bytes(const char *text, size_t size, nq_base base) {
  boards[0] = '\0';
  notes = 0;
  return nq_read_text(text, size, describe, NULL,
                      &(nq_read_options){.base = base, .note = count_note}, message);
}

#define GRID ".Q./*../... "
#define FOUR ".Q../...Q/Q.../..Q. "

static const struct {
  const char *text, *boards;
  int notes;
} sound[] = {
    {". Q .\n* . .\n. . .\n", GRID, 0},
    {".q.\r\nx..\r\n...", GRID, 0},
    {".Q.\r#..\r...\r", GRID, 0},
    {"\xef\xbb\xbf.,Q,.,\nX,.,.,,\n.,.,.\n,,,\n", GRID, 0},
    {"\n\n  .;Q;.\n\n  *;.;.\n\n  .;.;.\n\n", GRID, 0},
    {".\tQ\t.\t\n*\t.\t.\n.\t.\t.\n", GRID, 0},
    {"\t. Q .\n\t* . .\n\t. . .\n", GRID, 0},
    {"\".\",\"Q\",\".\"\n\"*\",\".\",\".\"\n\".\",\".\",\".\"\n", GRID, 0},
    {"·♛·\n×··\n…\n", GRID, 0},
    {"```text\n.♕.\n*..\n...\n```\n", GRID, 0},
    {"# 3 queens, caf\xe9\n\n.Q.\n*..\n...\n", GRID, 1},
    {"[Board 1]\n3\n.Q.\n*..\n...\n3\nBoard 2\n.Q.\n*..\n...\n0\n", GRID GRID, 2},
    {"1\nQ\n\n.\n0", "Q . ", 0},
    {"QQ\n..\n", "QQ/.. ", 0},
    {"0\n", "Q ", 0},
    {"0\n0\n-1", "Q Q . ", 0},
    {"1\n", "Q ", 1},
    {"1 3 0 2\n1,3,0,2,\n[1, 3, 0, 2]\n(1;3;0;2)\n1\t3\t0\t2", FOUR FOUR FOUR FOUR FOUR, 0},
    {"Solutions of n=4\n2 4 1 3\n", FOUR, 2},
    {"1 -1 -1\n", ".Q./.../... ", 0},
    {"1 -1 -1\n2 4 1 3\n", "Q../.../... " FOUR, 1},
    {"[\".Q.\",\"*..\",\"...\"]", GRID, 0},
    {"[\n [\n  \".\\u265B.\",\n  \"*..\",\n  \"...\",\n ],[\". Q .\",\"x . .\",\"...\"]\n]",
     GRID GRID, 0},
    {"[[1,3,0,2],\n[1,\n3,0,2]]", FOUR FOUR, 0},
    {"letting n = 3\nletting blocks = [[2, 1]]\nletting init = [[0, 1],\n]", GRID, 0},
    {"language ESSENCE' 1.0\n$ comment\nletting init be [] $ none\nletting n be 1", ". ", 0}};

static void expect_sound(size_t i, nq_status status) {
  if (status != NQ_OK || notes != sound[i].notes) print_error("case %zu: %s\n", i, message);
  assert_int_equal(status, NQ_OK);
  assert_string_equal(boards, sound[i].boards);
  assert_int_equal(notes, sound[i].notes);
}

TEST(every_spelling_gives_its_boards) {
  for (size_t i = 0; i < NQ_LENGTH(sound); i++)
    expect_sound(i, read_bytes(sound[i].text, strlen(sound[i].text), NQ_BASE_AUTO));
}

TEST(utf_16_is_read_in_both_orders_with_or_without_a_mark) {
  static const uint16_t text[] = {0xfeff, '.', 0x265b, '.',  '\r',  '\n',
                                  '*',    '.', '.',    '\n', 0x2026};
  for (int form = 0; form < 4; form++) {
    char bytes[sizeof text];
    for (size_t i = 0; i < sizeof text; i++) bytes[i] = (char)(text[i / 2] >> 8 * ((i + form) % 2));
    expect_sound(0, read_bytes(bytes + form / 2 * 2, sizeof bytes - form / 2 * 2, NQ_BASE_AUTO));
    assert_int_equal(read_bytes(bytes, sizeof bytes - 1, NQ_BASE_AUTO), NQ_ERROR_INPUT);
  }
}

TEST(characters_may_straddle_the_blocks_of_a_file) {
  static char text[(1 << 16) + 64];
  static const char grid[] = ".♛.\r\n*..\r\n...";
  for (size_t padding = (1 << 16) - sizeof grid; padding <= 1 << 16; padding++) {
    memset(text, ' ', padding);
    memcpy(text + padding, grid, sizeof grid);
    boards[0] = '\0';
    notes = 0;
    expect_sound(0, nq_read_file(write_scratch_file("grid", text, strlen(text)), describe, NULL,
                                 NULL, message));
  }
}

TEST(mistakes_are_named_by_line_and_cause) {
  static const char *const cases[][2] = {
      {"", "1: there is no board"},
      {"[]", "1: there is no board"},
      {"...\n..\n...\n", "2: this row has 2 cells"},
      {"\n...\n...\n", "2: this grid has 3 columns but only 2 rows"},
      {"..\n..\n..\n", "3: the grid has more rows"},
      {"...\n.o.\n...\n", "2: unknown character 'o'"},
      {"Title\n.♜.\n...\n...\n", "2: unknown character '♜'"},
      {"_Q\n__\n\n..\n..\n", "1: unknown character '_'"},
      {"..\n..\nThe end\n", "3: unknown character 'T'"},
      {",Q,,\n,,,Q\nQ,,,\n,,Q,\n", "1: a cell is empty"},
      {" Q\nQ \n", "2: the grid has more rows"},
      {"4\n...\n...\n...\n", "1: the size is 4"},
      {"..\n..\n2\n", "3: no grid follows"},
      {"8\n", "1: column 8 is off the board"},
      {"..\n..\n1 3 0 2\n", "3: expected a grid"},
      {"1 3 0 2\n..\n..\n", "2: a grid cannot follow"},
      {"1 3 0 4\n", "1: column 4 is off the board"},
      {"1 3 0 -2\n", "1: column -2 is off the board"},
      {"1 3 0 99999999999999999999\n", "1: a number is far too large"},
      {"2 4 1 3\n1 3 0 2\n", "2: column 0 is off the board, since line 1"},
      {"1,,0,2\n", "1: a cell is empty"},
      {"1\t\t0\t2\n", "1: a cell is empty"},
      {"1 3 0 2\n1 3 O 2\n", "2: expected a whole number, not 'O 2'"},
      {"NaN 3 0 2\n1 3 0 2\n", "1: expected a whole number, not 'NaN"},
      {"1.0 3 0 2\n", "1: expected a whole number"},
      {"1-1 0\n", "1: expected a whole number"},
      {"1 3 0 2\n[1 3 0 2\n", "2: a bracket is not closed"},
      {"[[\"Q\"],\n[\"Q\"]", "2: expected ',' or ']', but the file ends"},
      {"[[[\"Q\"]]]", "1: arrays may nest only two deep"},
      {"[\"Q.\",\n\".\"]", "2: this row has 1 cells"},
      {"[\"Q\\n\"]", "1: a row has an escape"},
      {"[\"Q", "1: a row lacks its closing quote"},
      {"{\"n\": 4}", "1: expected an array"},
      {"letting n = 4\nletting diags = []", "2: unsupported key 'diags'"},
      {"letting blocks = [\n[5, 1]]\nletting n = 4", "2: [5, 1] is off the 4 x 4 board"},
      {"letting n = 4\nletting blocks = [[0, 1]]", "2: [0, 1] is off the board"},
      {"letting n = 4\nletting init = [[0, 0]]\nletting blocks = [[1, 1]]", "3: [1, 1] is both"},
      {"letting n = 4\nletting init = [[0, 0],\n", "2: expected a square"},
      {"letting n = 4\nletting n = 5", "2: n is given twice"},
      {"letting n = 65", "1: n must be"},
      {"letting init = []", "1: the size is missing"}};
  for (size_t i = 0; i < NQ_LENGTH(cases); i++) {
    const nq_status status = read_bytes(cases[i][0], strlen(cases[i][0]), NQ_BASE_AUTO);
    if (status != NQ_ERROR_INPUT || strstr(message, cases[i][1]) != message + strlen("text:"))
      fail_msg("'%s' gave '%s', not '%s'", cases[i][0], message, cases[i][1]);
  }
  assert_int_equal(read_bytes("2 4 1 3", 7, NQ_BASE_0), NQ_ERROR_INPUT);
  assert_int_equal(read_bytes("1 3 0 2", 7, NQ_BASE_1), NQ_ERROR_INPUT);
  assert_int_equal(read_bytes("..\n.\0", 5, NQ_BASE_AUTO), NQ_ERROR_INPUT);
  static char endless[2 << 20];
  assert_int_equal(read_bytes(memset(endless, 'a', sizeof endless), sizeof endless, NQ_BASE_AUTO),
                   NQ_ERROR_INPUT);
  assert_non_null(strstr(message, "1 MiB"));
  static char wide[NQ_MAX_GRID_N + 1];
  assert_int_equal(read_bytes(memset(wide, '.', sizeof wide), sizeof wide, NQ_BASE_AUTO),
                   NQ_ERROR_INPUT);
  assert_non_null(strstr(message, "from 1 to 10000"));
}

typedef struct {
  char bytes[1 << 15];
  size_t size;
} page;

static int write_page(const char *bytes, size_t size, void *user) {
  page *p = user;
  if (p->size + size > sizeof p->bytes) return 1;
  memcpy(p->bytes + p->size, bytes, size);
  p->size += size;
  return 0;
}

TEST(what_a_sheet_writes_reads_back) {
  static const int sizes[] = {1, 4, 11, 64, 105};
  static char expected[sizeof boards];
  for (size_t i = 0; i < NQ_LENGTH(sizes) * 6; i++) {
    const int n = sizes[i / 6];
    const nq_sheet_options options = {.format = i % 3, .base = i % 2 ? NQ_BASE_1 : NQ_BASE_0};
    int32_t columns[105];
    assert_int_equal(nq_first(n, columns, NULL, &(nq_result){0}), NQ_OK);
    static page written;
    written.size = 0;
    boards[0] = '\0';
    nq_sheet *sheet = NULL;
    assert_int_equal(nq_sheet_open(&sheet, n, write_page, &written, &options), NQ_OK);
    for (int copies = n < 64 ? 3 : 1; copies > 0; copies--) {
      assert_int_equal(nq_sheet_add(sheet, columns), NQ_OK);
      describe(&(nq_position){.n = n, .columns = columns}, NULL);
    }
    assert_int_equal(nq_sheet_close(sheet), NQ_OK);
    memcpy(expected, boards, sizeof boards);
    assert_int_equal(read_bytes(written.bytes, written.size, NQ_BASE_AUTO), NQ_OK);
    assert_string_equal(boards, expected);
  }
}

TEST(a_sheet_keeps_its_first_failure) {
  static page written;
  static const int32_t columns[400];
  nq_sheet *sheet = NULL;
  assert_int_equal(nq_sheet_open(&sheet, 400, write_page, &written,
                                 &(nq_sheet_options){.format = NQ_FORMAT_SVG}),
                   NQ_OK);
  assert_int_equal(nq_sheet_add(sheet, columns), NQ_OK);
  assert_int_equal(nq_sheet_add(sheet, columns), NQ_ERROR_TOO_LARGE);
  assert_int_equal(nq_sheet_close(sheet), NQ_ERROR_TOO_LARGE);
  assert_int_equal(written.size, 0);
  assert_int_equal(nq_sheet_open(&sheet, 400, write_page, &written,
                                 &(nq_sheet_options){.format = NQ_FORMAT_BOARD}),
                   NQ_OK);
  assert_int_equal(nq_sheet_add(sheet, columns), NQ_ERROR_IO);
  assert_int_equal(nq_sheet_close(sheet), NQ_ERROR_IO);
}

RUN_TESTS(CASE(every_spelling_gives_its_boards),
          CASE(utf_16_is_read_in_both_orders_with_or_without_a_mark),
          IN_SCRATCH(characters_may_straddle_the_blocks_of_a_file),
          CASE(mistakes_are_named_by_line_and_cause), CASE(what_a_sheet_writes_reads_back),
          CASE(a_sheet_keeps_its_first_failure))
