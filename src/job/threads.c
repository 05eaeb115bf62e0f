/* Running tasks on the threads of this process. */
#include "job/job.h"

enum { STACK_BYTES = 8 << 20 };

typedef struct {
    qi_run *run;
    qi_task_fn task;
    void *context;
    size_t count;
    _Atomic size_t next;
    _Atomic unsigned workers;
    _Atomic bool undone;
} task_list;

static void do_tasks(task_list *list, unsigned worker)
{
    for (size_t task = list->next++; task < list->count; task = list->next++) {
        if (qi_run_should_stop(list->run) || list->task(list->context, worker, task) != QUTI_OK) {
            list->undone = true;
            return;
        }
    }
}

static void *start_worker(void *argument)
{
    task_list *list = argument;
    do_tasks(list, list->workers++);
    return NULL;
}

quti_status qi_job_for_each(qi_run *run, size_t count, qi_task_fn task, void *context)
{
    task_list list = {.run = run, .task = task, .context = context, .count = count, .workers = 1};
    pthread_t threads[QI_MAX_THREADS];
    size_t wanted = run->threads < count ? run->threads : count;
    size_t started = 0;
    pthread_attr_t attributes;
    if (wanted > 1 && pthread_attr_init(&attributes) == 0) {
        pthread_attr_setstacksize(&attributes, STACK_BYTES);
        /* If the system refuses a thread, the others do its tasks. */
        while (started + 1 < wanted &&
               pthread_create(&threads[started], &attributes, start_worker, &list) == 0)
            started++;
        pthread_attr_destroy(&attributes);
    }
    do_tasks(&list, 0);
    for (size_t i = 0; i < started; i++)
        pthread_join(threads[i], NULL);
    return list.undone ? qi_run_failure(run) : QUTI_OK;
}
