/* What the parts of the reader share. A function that returns false has set `lines.status`.
 *
 * Each line of the input becomes a row of fields, called cells, and so does each innermost list of
 * nested brackets. The rows of a grid are held until their board has ended, and its layout is then
 * decided once. docs/boards.md has the rules. Each file calls only those that are declared before
 * it here.
 */
#ifndef NQ_BOARDS_READER_READING_H
#define NQ_BOARDS_READER_READING_H

#include "boards/reader/lines.h"
#include "platform/printf.h"

/* A row is read in two ways: as its marks alone, and as the fields between its separators. */
enum { NQ_MARKS, NQ_FIELDS };

typedef struct {
  uint64_t line;
  size_t start[2], width[2]; /* of each reading in `cells`. With no separator it has no fields. */
  bool has_gap, ends_empty;  /* an empty field before a mark, or after the last one */
  bool has_free, is_padded, is_bits;
  unsigned dashes; /* 1 for '-' and 2 for '_' */
  bool is_dashes;  /* so it may be a rule */
} nq_row;

/* The rows of a board that has not ended yet. A cell is '.', 'Q', '*', or ' ' if it was empty. */
typedef struct {
  nq_row *rows;
  char *cells;
  size_t count, capacity, used, cell_capacity;
  /* A line such as "0 1 2 3" or "a b c d" that may name the columns of this grid. */
  struct {
    size_t width;  /* 0 if there is none */
    char *numbers; /* owned; the line, if it could also be a list */
    uint64_t line;
    int32_t next_label;
    bool has_corner; /* it begins with an empty field */
    bool has_labels; /* the rows below begin with their numbers */
  } heading;
} nq_grid;

/* Lists wait here until they show their length and where their columns start. */
typedef struct {
  int32_t *words;
  size_t count, capacity, sized; /* the lists before `sized` have their length */
  size_t open;                   /* where the list begins that is being added */
  int32_t next_number;           /* in a numbered listing, or else 0 */
  int32_t shown_length;          /* by the last list that did not end in an empty cell */
} nq_lists;

typedef struct {
  int32_t row, column;
  bool blocked;
  uint64_t line;
} nq_marked_square;

enum { NQ_LEAST_DIGITS = 4, NQ_MOST_DIGITS = 10 };

typedef struct {
  nq_lines lines;
  nq_read_options options;
  char marks[3][8]; /* the caller's free, queen and blocked characters; empty for the usual ones */
  nq_position_fn visit;
  void *user;
  uint64_t boards;
  int32_t last_n;      /* of the last board, even if it still waits */
  uint64_t empty_line; /* of the first "[]" */
  nq_base base;        /* of the whole input, once it is known */
  uint64_t base_line;  /* that settled it, or 0 if the caller chose */
  size_t table_width;  /* of a table from pandas, whose rows begin with an index; or else 0 */
  nq_grid grid;
  nq_lists lists;
  nq_marked_square *squares; /* of a list of squares that has not ended yet */
  size_t square_count, square_capacity;
  int32_t size; /* a lone number, which may be the next board's size */
  uint64_t size_line;
  char digits[NQ_MOST_DIGITS + 1]; /* its text, if that is long enough to be a list of digits */
  bool has_sizes;                  /* some earlier number was a size */
  /* The board that is being built */
  nq_position position;
  nq_board board;
  int32_t *columns;
  size_t column_capacity;
  int depth; /* of the open brackets */
  /* Text since the last board. It is a label only if it could not be a board with a mistake. */
  uint64_t text_line;
  size_t text_lines, text_width;
  char text[NQ_QUOTE_SIZE];
  bool text_noted;
} nq_reading;

#define NQ_REFUSE_AT(reading, line, ...) nq_lines_fail(&(reading)->lines, line, __VA_ARGS__)
#define NQ_REFUSE(reading, ...) NQ_REFUSE_AT(reading, (reading)->lines.number, __VA_ARGS__)
#define NQ_GROW(reading, array, count, capacity) \
  nq_lines_grow(&(reading)->lines, (void *)&(array), count, &(capacity), sizeof *(array))

#define NQ_LAYOUTS "a board is a grid, a 0/1 matrix, a list of columns or squares, or a CSPLib file"
#define NQ_SEPARATORS " \t,;|\"'"

/* Whether the boards are to be completed, and not checked or drawn as they are. */
static inline bool nq_is_to_complete(const nq_reading *reading) {
  return !reading->options.keep_faults && !reading->options.keep_attacks;
}

/* position.c: builds one board and hands it over. Squares come in reading order. */
NQ_PRINTF_LIKE(3) void nq_note(const nq_reading *reading, uint64_t line, const char *format, ...);
bool nq_open_position(nq_reading *reading, int32_t n, uint64_t line, bool from_one);
void nq_mark_square(nq_reading *reading, nq_square square, bool blocked);
bool nq_deliver(nq_reading *reading);
bool nq_add_square(nq_reading *reading, nq_marked_square square);
/* `first` is the number of the first line: for queens, and for blocked squares. */
bool nq_deliver_squares(nq_reading *reading, int32_t n, uint64_t line, const int first[2],
                        nq_notation notation);
/* Takes note of where a board's numbers start, from the least and greatest of them. It refuses a
 * board that only fits another base than an earlier one had. */
bool nq_follow_base(nq_reading *reading, int32_t least, int32_t most, int32_t n, uint64_t line);
/* The lone number before a board, which it uses up, or else `otherwise`. */
int32_t nq_take_size(nq_reading *reading, int32_t otherwise);

/* cells.c */
/* The character that parts a line's fields, or NUL if it has none. */
char nq_separator_of(const char *text);
/* '.', 'Q' or '*' for a mark, or else NUL. */
char nq_mark_at(const nq_reading *reading, const char *text);
/* Moves past a whole number, or one such as 2.0, if there is one. A huge one saturates. */
bool nq_scan_number(const char **text, int32_t *number);
typedef struct {
  size_t marks, others; /* characters that are no separators */
  size_t numbers, bits, words;
  size_t longest_word, fields;
  char separator;    /* as from nq_separator_of */
  const char *first; /* past any separators */
  const char *first_other, *first_word;
  int32_t last_number;
  bool ascends; /* like a heading of columns: 0 1 2, 1 2 3 or a b c */
} nq_tokens;
nq_tokens nq_tokens_of(const nq_reading *reading, const char *text);

/* Moves past separators and a square such as "d4", if there is one. Its row is the rank. */
bool nq_scan_chess_square(const char **text, nq_square *square);
/* Whether the text is two or more such squares, and nothing else. */
bool nq_are_chess_squares(const char *text);
/* Whether a run of digits, such as "362514", looks more like a board than like a number. */
bool nq_are_columns(const nq_reading *reading, const char *digits, size_t length);

/* text.c: titles, labels and trailers. */
bool nq_could_be_board(const nq_reading *reading, const char *text, size_t length);
/* Such as "row_1,row_2,row_3,row_4": one name, and a number that rises from 0 or 1. */
bool nq_is_header(const char *text);
bool nq_refuse_character(nq_reading *reading, uint64_t line, const char *text);
bool nq_add_text(nq_reading *reading, const char *text, size_t width);
bool nq_end_text(nq_reading *reading);

/* lists.c: a list is begun, given its cells, and finished. */
enum { NQ_EMPTY_CELL = INT32_MIN };
bool nq_begin_list(nq_reading *reading, uint64_t line);
bool nq_add_cell(nq_reading *reading, int32_t column);
bool nq_finish_list(nq_reading *reading);
/* All three, for a line of numbers. */
bool nq_add_list(nq_reading *reading, const char *text, uint64_t line);
bool nq_end_lists(nq_reading *reading);

/* pairs.c: boards that are written as their queens' squares. */
bool nq_end_pairs(nq_reading *reading);
bool nq_add_chess_squares(nq_reading *reading, const char *text);

/* grid.c. A row spells its cells as marks, as "0100", or as "0 1 0 0" and "false, true". */
typedef enum { NQ_AS_MARKS, NQ_AS_DIGITS, NQ_AS_WORDS } nq_spelling;
bool nq_grid_add_row(nq_reading *reading, const char *text, nq_spelling how);
/* Where it only may end, a grid that is not yet square stays open. */
typedef enum { NQ_MAY_END, NQ_ENDS, NQ_ENDS_AT_LIST, NQ_ENDS_AT_TEXT } nq_ending;
bool nq_grid_end(nq_reading *reading, nq_ending ending);
/* Takes a line that ascends: the footer of the open grid, or else the heading of the next. */
bool nq_grid_add_heading(nq_reading *reading, const char *text, const nq_tokens *t);

/* rows.c: takes a line, or an innermost list. */
bool nq_take_row(nq_reading *reading, const char *text, const nq_tokens *t);
/* True if the line was the header of a table or a grid, or a row of a table. */
bool nq_take_table_line(nq_reading *reading, const char *text, const nq_tokens *t);
bool nq_end_board(nq_reading *reading);
bool nq_end_input(nq_reading *reading);

/* brackets.c: takes a line. Start its state from {0}, and free `inner`. */
typedef struct {
  char closers[8];
  bool is_innermost;
  char *inner; /* the text since the last bracket */
  size_t length, capacity;
} nq_brackets;
bool nq_take_line(nq_reading *reading, nq_brackets *brackets, char *text);

/* parameters.c: reads from the current line to the end. */
bool nq_read_parameters(nq_reading *reading);

#endif
