/* Work stealing. Each worker owns a range of chunks, of about equal cost, and takes from its front.
 * One that runs dry takes the back half of another's, nearest in the machine first.
 * The workers of a crew share one range, so that they count the chunks of one tile together.
 */
#ifndef NQ_PARALLEL_QUEUES_H
#define NQ_PARALLEL_QUEUES_H

#include "parallel/plan.h"
#include "platform/topology.h"

typedef struct nq_queues nq_queues;

/* `places` and `leaders` are as in a team. Each may be NULL, and otherwise must outlive the result.
 * NULL if memory is short. */
nq_queues *nq_queues_open(const nq_plan *plan, int workers, const nq_place *places,
                          const int *leaders);
void nq_queues_close(nq_queues *queues);

typedef enum { NQ_NONE_LEFT, NQ_OWN_CHUNK, NQ_STOLEN_CHUNK } nq_taken;

/* Each worker may call this from its own thread. Every chunk is handed out once, even if some
 * workers never call. After NQ_NONE_LEFT, whatever remains is with a worker that is running. */
nq_taken nq_queues_take(nq_queues *queues, int worker, uint64_t *chunk);

#endif
