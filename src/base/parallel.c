#include "base/parallel.h"

#include <locale.h>
#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "base/console.h"
#include "base/memory.h"

typedef struct {
    kl_task *task;
    void *context;
    size_t count;
    atomic_size_t next_index;
    atomic_uint next_worker;
    kl_console console;
    locale_t locale;
} work_queue;

uint32_t kl_core_count(void)
{
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? (uint32_t)CPU_COUNT(&allowed) : 1;
}

static void drain(work_queue *queue)
{
    const uint32_t worker = queue->next_worker++;
    for (size_t index = queue->next_index++; index < queue->count; index = queue->next_index++) {
        queue->task(queue->context, index, worker);
    }
}

/* Works as the calling thread would. In a user's program, the locale may have a decimal comma. */
static void *help_drain(void *argument)
{
    work_queue *queue = argument;
    kl_use_console(queue->console);
    uselocale(queue->locale);
    drain(queue);
    return NULL;
}

void kl_parallel_for(uint32_t threads, size_t count, kl_task *task, void *context)
{
    work_queue queue = {
        .task = task,
        .context = context,
        .count = count,
        .console = kl_current_console(),
        .locale = uselocale((locale_t)0),
    };
    const size_t wanted = KL_MIN((size_t)threads, count);
    pthread_t *extra = kl_alloc(wanted, sizeof *extra);
    size_t started = 0;
    /* If the system refuses a thread, those that did start do its share. */
    while (started + 1 < wanted && pthread_create(&extra[started], NULL, help_drain, &queue) == 0) {
        started++;
    }
    drain(&queue);
    for (size_t i = 0; i < started; i++) {
        pthread_join(extra[i], NULL);
    }
    free(extra);
}

typedef struct {
    kl_task *task;
    kl_collector *collect;
    void *context;
    pthread_mutex_t lock;
    pthread_cond_t moved_on;
    size_t turn;
    atomic_bool stopped;
} ordered_work;

static void work_then_collect(void *context, size_t index, uint32_t worker)
{
    ordered_work *work = context;
    if (work->stopped) {
        return;
    }
    work->task(work->context, index, worker);
    pthread_mutex_lock(&work->lock);
    while (work->turn != index && !work->stopped) {
        pthread_cond_wait(&work->moved_on, &work->lock);
    }
    work->stopped = work->stopped || !work->collect(work->context, index, worker);
    work->turn++;
    pthread_cond_broadcast(&work->moved_on);
    pthread_mutex_unlock(&work->lock);
}

bool kl_parallel_in_order(uint32_t threads, size_t count, kl_task *task, kl_collector *collect,
                          void *context)
{
    ordered_work work = {
        .task = task,
        .collect = collect,
        .context = context,
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .moved_on = PTHREAD_COND_INITIALIZER,
    };
    kl_parallel_for(threads, count, work_then_collect, &work);
    return !work.stopped;
}
