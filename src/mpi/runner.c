#include "mpi/runner.h"

#include <mpi.h>
#include <pthread.h>
#include <stdlib.h>
#include <time.h>

#include "parallel/crew.h"
#include "parallel/queues.h"
#include "platform/clock.h"
#include "platform/host.h"

/* The fields of a report. WORKER is a number within the rank, or one of the two below. */
enum { WORKER, STATUS, CHUNK, SUM_LOW, SUM_HIGH, MICROSECONDS, CPU_MICROSECONDS, REPORT_FIELDS };
enum { RANK_SIGNS_OFF = NQ_MAX_THREADS, RANK_GOES_ON };
enum { TAG_REPORT, TAG_STOP, TAG_ORDER /* plus the worker's number in its rank */ };
static const uint64_t no_chunk = UINT64_MAX;

typedef struct {
  int threads, first_worker;
  nq_writer writer;
  bool told_to_stop;
} rank_info;

typedef struct {
  const nq_plan *plan;
  const nq_pending *pending; /* only on rank 0, and only with a journal */
  const nq_team *team;
  nq_run *run;
  atomic_bool stop, served; /* rank 0's: the run must end; the other ranks have all signed off */
  double next_tick;
  /* The server's */
  int rank_count, worker_count;
  rank_info *ranks;
  nq_place *places;
  int *leaders;       /* by worker, as in a team */
  int *gathering;     /* each rank's threads, and then each rank's first worker */
  uint64_t *assigned; /* each worker's chunk, as the queues number it */
  nq_queues *queues;
  nq_status status;
} shared_run;

/* A blocking call would spin on a core that a worker could use. */
static void wait_idly(MPI_Request *request, MPI_Status *status) {
  int done = 0;
  for (long pause = 20000; MPI_Test(request, &done, status), !done;
       pause = NQ_MIN(pause + pause / 4, 2000000))
    nanosleep(&(struct timespec){.tv_nsec = pause}, NULL);
}

static void receive(uint64_t *fields, int count, int source, int tag, MPI_Status *status) {
  MPI_Request request;
  MPI_Irecv(fields, count, MPI_UINT64_T, source, tag, MPI_COMM_WORLD, &request);
  wait_idly(&request, status);
}

/* Any failure outranks the NQ_STOPPED that it causes elsewhere. */
static int severity(nq_status status) {
  return status == NQ_STOPPED ? 1 : 2 * (int)status;
}

static nq_status worst_of_all(nq_status status) {
  int worst = severity(status);
  MPI_Request request;
  MPI_Iallreduce(MPI_IN_PLACE, &worst, 1, MPI_INT, MPI_MAX, MPI_COMM_WORLD, &request);
  wait_idly(&request, MPI_STATUS_IGNORE);
  return worst == 1 ? NQ_STOPPED : (nq_status)(worst / 2);
}

static nq_status take_report(shared_run *s, const rank_info *from, int worker,
                             const uint64_t *report) {
  if (report[STATUS] != NQ_OK || report[CHUNK] == no_chunk) return (nq_status)report[STATUS];
  nq_record record = {.sum = nq_total_import((nq_uint128){report[SUM_LOW], report[SUM_HIGH]}),
                      .chunk = report[CHUNK],
                      .seconds = (float)((double)report[CPU_MICROSECONDS] / 1e6)};
  nq_status status =
      s->pending ? nq_checkpoint_append(s->pending->checkpoint, &from->writer, &record) : NQ_OK;
  if (status != NQ_OK) return status;
  s->run->total.sum += record.sum;
  s->run->total.chunks++;
  s->run->busy_seconds += (double)report[MICROSECONDS] / 1e6;
  nq_run_advance(s->run, s->plan, s->assigned[worker]);
  return NQ_OK;
}

static uint64_t next_chunk(shared_run *s, int worker) {
  nq_taken taken =
      s->status == NQ_OK ? nq_queues_take(s->queues, worker, &s->assigned[worker]) : NQ_NONE_LEFT;
  if (taken == NQ_NONE_LEFT) return no_chunk;
  s->run->total.steals += taken == NQ_STOLEN_CHUNK;
  return s->pending ? nq_pending_chunk(s->pending, s->assigned[worker]) : s->assigned[worker];
}

/* Every other rank gets one such message in a plan: early to stop it, or else as it signs off. */
static void tell_to_stop(shared_run *s, int rank) {
  if (rank > 0 && !s->ranks[rank].told_to_stop)
    MPI_Send(NULL, 0, MPI_UINT64_T, rank, TAG_STOP, MPI_COMM_WORLD);
  s->ranks[rank].told_to_stop = true;
}

static void *serve(void *context) {
  shared_run *s = context;
  for (int running = s->rank_count; running > 0;) {
    s->served = running == 1;
    uint64_t report[REPORT_FIELDS];
    MPI_Status envelope;
    receive(report, REPORT_FIELDS, MPI_ANY_SOURCE, TAG_REPORT, &envelope);
    const int rank = envelope.MPI_SOURCE;
    const bool from_worker = report[WORKER] < (uint64_t)s->ranks[rank].threads;
    const int worker = s->ranks[rank].first_worker + (from_worker ? (int)report[WORKER] : 0);
    nq_status status = take_report(s, &s->ranks[rank], worker, report);
    if (severity(status) > severity(s->status)) {
      s->status = status;
      s->stop = true;
      for (int other = 0; other < s->rank_count; other++) tell_to_stop(s, other);
    }
    if (from_worker) {
      uint64_t chunk = next_chunk(s, worker);
      MPI_Send(&chunk, 1, MPI_UINT64_T, rank, TAG_ORDER + (int)report[WORKER], MPI_COMM_WORLD);
    } else if (report[WORKER] == RANK_SIGNS_OFF) {
      tell_to_stop(s, rank);
      running--;
    }
  }
  return NULL;
}

static nq_status work(int worker, nq_workspace *workspace, void *context) {
  const shared_run *s = context;
  const nq_plan *plan = s->pending ? s->pending->whole : s->plan;
  uint64_t report[REPORT_FIELDS] = {[WORKER] = worker, [STATUS] = NQ_OK, [CHUNK] = no_chunk};
  for (;;) {
    MPI_Send(report, REPORT_FIELDS, MPI_UINT64_T, 0, TAG_REPORT, MPI_COMM_WORLD);
    receive(&report[CHUNK], 1, 0, TAG_ORDER + worker, MPI_STATUS_IGNORE);
    if (report[CHUNK] == no_chunk) return (nq_status)report[STATUS];
    const double start = nq_wall_seconds();
    const double cpu_start = nq_workspace_seconds(workspace);
    nq_total sum = 0;
    report[STATUS] = nq_workspace_stopped(workspace)
                         ? NQ_STOPPED
                         : plan->count(plan, report[CHUNK], workspace, &sum);
    report[SUM_LOW] = (uint64_t)sum;
    report[SUM_HIGH] = (uint64_t)(sum >> 64);
    report[CPU_MICROSECONDS] =
        (uint64_t)(NQ_MAX(nq_workspace_seconds(workspace) - cpu_start, 0) * 1e6);
    report[MICROSECONDS] = (uint64_t)((nq_wall_seconds() - start) * 1e6);
  }
}

/* From a rank as a whole. One that has signed off sends nothing more. */
static void send_status(nq_status status, bool signing_off) {
  uint64_t report[REPORT_FIELDS] = {[WORKER] = signing_off ? RANK_SIGNS_OFF : RANK_GOES_ON,
                                    [STATUS] = status,
                                    [CHUNK] = no_chunk};
  MPI_Send(report, REPORT_FIELDS, MPI_UINT64_T, 0, TAG_REPORT, MPI_COMM_WORLD);
}

static bool tick(void *context) {
  shared_run *s = context;
  int told = s->stop;
  if (!told) MPI_Iprobe(0, TAG_STOP, MPI_COMM_WORLD, &told, MPI_STATUS_IGNORE);
  return told || s->team->tick(s->team->tick_context);
}

/* Rank 0 still ticks while it waits for the others, to show progress and to pass on a stop. */
static void watch_other_ranks(shared_run *s) {
  while (!s->served) {
    nanosleep(&(struct timespec){.tv_nsec = 5000000}, NULL);
    if (s->stop || nq_wall_seconds() < s->next_tick) continue;
    s->next_tick = nq_wall_seconds() + 0.1;
    if (tick(s)) send_status(NQ_STOPPED, false);
  }
}

/* Workers of one rank are near each other, so they steal among themselves first. */
static bool open_server(shared_run *s) {
  for (int rank = 0; rank < s->rank_count; rank++) {
    s->ranks[rank].first_worker = s->worker_count;
    s->worker_count += s->ranks[rank].threads;
  }
  s->places = calloc(NQ_MAX(s->worker_count, 1), sizeof *s->places);
  s->assigned = calloc(NQ_MAX(s->worker_count, 1), sizeof *s->assigned);
  s->leaders = calloc(NQ_MAX(s->worker_count, 1), sizeof *s->leaders);
  s->gathering = calloc(NQ_MAX(s->rank_count, 1), 2 * sizeof *s->gathering);
  if (!s->places || !s->assigned || !s->leaders || !s->gathering) return false;
  for (int rank = 0; rank < s->rank_count; rank++) {
    s->gathering[rank] = s->ranks[rank].threads;
    s->gathering[s->rank_count + rank] = s->ranks[rank].first_worker;
    for (int i = 0; i < s->ranks[rank].threads * NQ_DOMAIN_LEVELS; i++)
      s->places[s->ranks[rank].first_worker + i / NQ_DOMAIN_LEVELS].domain[i % NQ_DOMAIN_LEVELS] =
          rank;
  }
  return true;
}

/* Rank 0 learns each rank's crews, so that a crew gets neighbouring chunks. */
static nq_status open_queues(shared_run *s, int rank) {
  const nq_team *team = s->team;
  int own[NQ_MAX_THREADS];
  for (int w = 0; w < team->threads; w++) own[w] = team->leaders ? team->leaders[w] : w;
  MPI_Gatherv(own, team->threads, MPI_INT, s->leaders, s->gathering,
              rank > 0 ? NULL : s->gathering + s->rank_count, MPI_INT, 0, MPI_COMM_WORLD);
  if (rank > 0) return NQ_OK;
  for (const rank_info *r = s->ranks; r < s->ranks + s->rank_count; r++)
    for (int w = 0; w < r->threads; w++) s->leaders[r->first_worker + w] += r->first_worker;
  s->queues = nq_queues_open(s->plan, s->worker_count, s->places, s->leaders);
  return s->queues ? NQ_OK : NQ_ERROR_MEMORY;
}

static nq_status run_everywhere(shared_run *s, int rank, pthread_t server) {
  nq_team team = *s->team;
  team.tick = tick;
  team.tick_context = s;
  nq_team_report *report = &s->run->team;
  nq_status status = nq_team_run(&team, work, s, report);
  if (rank == 0) {
    send_status(status, false);
    watch_other_ranks(s);
    send_status(NQ_OK, true);
    pthread_join(server, NULL);
  } else {
    send_status(status, true);
    receive(NULL, 0, 0, TAG_STOP, MPI_STATUS_IGNORE);
  }
  status = worst_of_all(s->status);
  MPI_Allreduce(MPI_IN_PLACE, &report->threads, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
  MPI_Allreduce(MPI_IN_PLACE, &report->warnings, 1, MPI_UNSIGNED, MPI_BOR, MPI_COMM_WORLD);
  MPI_Allreduce(MPI_IN_PLACE, &report->cpu_seconds, 1, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
  return status;
}

/* Tells rank 0 of each rank's team and build. Ranks whose builds cut the problem differently would
 * count other chunks under the same numbers. */
static nq_status introduce_ranks(shared_run *s, const nq_writer *own_writer, int rank) {
  const nq_plan *plan = s->pending ? s->pending->whole : s->plan;
  rank_info own = {.threads = s->team->threads, .writer = *own_writer};
  MPI_Gather(&own, sizeof own, MPI_BYTE, s->ranks, sizeof own, MPI_BYTE, 0, MPI_COMM_WORLD);
  uint64_t expected[2] = {plan->chunks, plan->split};
  MPI_Bcast(expected, 2, MPI_UINT64_T, 0, MPI_COMM_WORLD);
  if (plan->chunks != expected[0] || plan->split != (int)expected[1]) return NQ_ERROR_ARGUMENT;
  return rank > 0 || open_server(s) ? NQ_OK : NQ_ERROR_MEMORY;
}

static nq_status run_plan(nq_runner *runner, const nq_plan *plan, const nq_pending *pending,
                          const nq_writer *writer, const nq_team *team, nq_run *run) {
  nq_mpi_runner *mpi = (nq_mpi_runner *)runner;
  nq_run_reset(run);
  shared_run s = {.plan = plan,
                  .pending = pending,
                  .team = team,
                  .run = run,
                  .rank_count = runner->processes,
                  .ranks = calloc(runner->processes, sizeof(rank_info))};
  /* Here a rank that has given up meets the others, from nq_mpi_runner_end_count. */
  nq_status status = mpi->failure = worst_of_all(s.ranks ? NQ_OK : NQ_ERROR_MEMORY);
  if (status == NQ_OK && s.ranks) status = worst_of_all(introduce_ranks(&s, writer, mpi->rank));
  if (status == NQ_OK && s.ranks) status = worst_of_all(open_queues(&s, mpi->rank));
  pthread_t server = pthread_self();
  if (status == NQ_OK)
    status = worst_of_all(
        mpi->rank > 0 || pthread_create(&server, NULL, serve, &s) == 0 ? NQ_OK : NQ_ERROR_MEMORY);
  if (status == NQ_OK) status = run_everywhere(&s, mpi->rank, server);
  if (s.queues) nq_queues_close(s.queues);
  free(s.gathering);
  free(s.leaders);
  free(s.assigned);
  free(s.places);
  free(s.ranks);
  return status;
}

void nq_mpi_runner_end_count(nq_mpi_runner *mpi, nq_status status) {
  if (mpi->failure == NQ_OK) worst_of_all(status);
  mpi->failure = NQ_OK;
}

/* Returns how many ranks of this node have the same key, and sets this one's index among them. */
static int count_alike(MPI_Comm node, uint64_t key, int rank, int *index) {
  MPI_Comm alike;
  int count = 0;
  MPI_Comm_split(node, (int)(nq_random_stream(key, 0).state >> 33), rank, &alike);
  MPI_Comm_rank(alike, index);
  MPI_Comm_size(alike, &count);
  MPI_Comm_free(&alike);
  return count;
}

/* Ranks may be in cgroups of their own under one limit, so equal limits are taken to be shared. */
static nq_neighbours find_neighbours(int rank) {
  nq_topology *topology = nq_topology_open();
  const uint64_t cpus = topology ? nq_topology_fingerprint(topology) : 0;
  nq_topology_close(topology);
  const nq_quota quota = nq_read_quota("");
  MPI_Comm node;
  MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, rank, MPI_INFO_NULL, &node);
  nq_neighbours neighbours;
  neighbours.on_same_cpus = count_alike(node, cpus, rank, &neighbours.index);
  neighbours.in_same_cgroup = count_alike(node, quota.memory, rank, &(int){0});
  MPI_Comm_size(node, &neighbours.on_machine);
  MPI_Comm_free(&node);
  return neighbours;
}

void nq_mpi_runner_open(nq_mpi_runner *mpi) {
  *mpi = (nq_mpi_runner){.runner.run = run_plan};
  MPI_Comm_rank(MPI_COMM_WORLD, &mpi->rank);
  MPI_Comm_size(MPI_COMM_WORLD, &mpi->runner.processes);
  mpi->runner.neighbours = find_neighbours(mpi->rank);
  mpi->runner.gets_sums = mpi->rank == 0;
}
