#include "base/system.h"

#include "base/error.h"

#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <sched.h>
#include <stdio.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

int cores_available(void) {
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

bool folders_exchange(const char *one, const char *other) {
    return renameat2(AT_FDCWD, one, AT_FDCWD, other, RENAME_EXCHANGE) == 0;
}

struct Subprocess {
    GPid child;
    int channel; /* A socket, because a write to a pipe would end our process if the child stopped early. */
};

Subprocess *subprocess_start(char **words, const char *folder, const char *output_path, const char *log_path,
                             cw_error *error) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) {
        error_format(error, "%s", g_strerror(errno));
        return NULL;
    }
    int output = open(output_path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600);
    int log = open(log_path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600);
    Subprocess process = {.channel = ends[0]};
    g_autoptr(GError) failure = NULL;
    bool started =
        g_spawn_async_with_fds(folder, words, NULL, G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD, NULL,
                               NULL, &process.child, ends[1], output, log, &failure);
    close(output);
    close(log);
    close(ends[1]);
    if (started)
        return g_memdup2(&process, sizeof process);
    close(ends[0]);
    error_format(error, "%s", failure->message);
    return NULL;
}

bool subprocess_write(Subprocess *process, const uint8_t *bytes, size_t size) {
    for (size_t done = 0; done < size;) {
        ssize_t sent = TEMP_FAILURE_RETRY(send(process->channel, bytes + done, size - done, MSG_NOSIGNAL));
        if (sent < 0)
            return false;
        done += (size_t)sent;
    }
    return true;
}

bool subprocess_finish(Subprocess *process) {
    close(process->channel);
    int status = 0;
    TEMP_FAILURE_RETRY(waitpid(process->child, &status, 0));
    g_free(process);
    return status == 0;
}
