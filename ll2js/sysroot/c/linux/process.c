/* There is one process, which can start no other. */
#include "linux.h"
#include "host_process.h"

#include <spawn.h>
#include <stdio.h>
#include <sys/utsname.h>

pid_t fork(void) { return __syscall_ret(-ENOSYS); }
pid_t vfork(void) { return fork(); }
int __clone([[maybe_unused]] int (*start)(void *), [[maybe_unused]] void *stack, [[maybe_unused]] int flags,
            [[maybe_unused]] void *argument, ...) {
    return -ENOSYS;
}
int __setxid([[maybe_unused]] int call, [[maybe_unused]] int real, [[maybe_unused]] int effective,
             [[maybe_unused]] int saved) {
    return __syscall_ret(-EPERM);
}

int system(const char *command) { return command ? __syscall_ret(-ENOSYS) : 0; }

FILE *popen([[maybe_unused]] const char *command, const char *mode) {
    errno = (*mode == 'r' || *mode == 'w') ? ENOSYS : EINVAL;
    return 0;
}

int posix_spawn([[maybe_unused]] pid_t *restrict child, [[maybe_unused]] const char *restrict path,
                [[maybe_unused]] const posix_spawn_file_actions_t *actions,
                [[maybe_unused]] const posix_spawnattr_t *restrict attributes,
                [[maybe_unused]] char *const arguments[restrict],
                [[maybe_unused]] char *const environment[restrict]) {
    return ENOSYS;
}
weak_alias(posix_spawn, posix_spawnp);

long __linux_getrandom(void *buffer, unsigned long size) {
    return __ll2js_convert_error(__wasi_random_get(buffer, clamp_size(size))) ?: (long)clamp_size(size);
}

/* ll2js-emcc has its own. */
weak int uname(struct utsname *name) {
    memset(name, 0, sizeof *name);
    strcpy(name->sysname, "ll2js");
    __ll2js_get_host_name(name->nodename, sizeof name->nodename);
    strcpy(name->release, "1");
    strcpy(name->version, "1");
    strcpy(name->machine, "asmjs");
    return 0;
}

int setgroups([[maybe_unused]] size_t count, [[maybe_unused]] const gid_t *groups) { return __syscall_ret(-EPERM); }

/* There are no ELF objects. */
int dl_iterate_phdr([[maybe_unused]] void *callback, [[maybe_unused]] void *data) { return 0; }
int dladdr([[maybe_unused]] const void *address, [[maybe_unused]] void *details) { return 0; }

/* The program sees itself as the leader of its process group and session. */
long __linux_get_process_group(int process) { return !process || process == getpid() ? getpid() : -ESRCH; }
