#ifndef NQ_JOURNAL_REWRITE_H
#define NQ_JOURNAL_REWRITE_H

#include "journal/ledger.h"

/* Replaces the file with a journal of the settled ledger, whole or not at all. */
nq_status nq_rewrite_journal(const nq_ledger *ledger, const char *path, char *message);

#endif
