/* Local time. A zone is a POSIX rule or a TZif file, which musl interprets, or else one that only the host knows. */
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "host_process.h"

enum { MAX_ZONE_FILE_SIZE = 65536, HOST_ENOSYS = 52, DAY = 86400 };
#define DEFAULT_ZONE "/etc/localtime"

_Noreturn void __ll2js_fatal(const char *message);

static int is_new_zone, is_host_zone;
static const char *host_zone_name;

/* Returns a copy of `text` that is never freed, so that a `tm_zone` stays valid when TZ changes. */
static char *intern_string(const char *text) {
    static struct entry { struct entry *next; char text[]; } *entries;
    struct entry *entry = entries;
    while (entry && strcmp(entry->text, text)) entry = entry->next;
    if (entry) return entry->text;
    if (!(entry = malloc(sizeof *entry + strlen(text) + 1))) __ll2js_fatal("out of memory for a time zone's name");
    entry->next = entries;
    entries = entry;
    return strcpy(entry->text, text);
}

static const unsigned char *read_zone_file(const char *path, size_t *size) {
    int saved_errno = errno, fd = open(path, O_RDONLY | O_CLOEXEC);
    unsigned char *bytes = fd < 0 ? 0 : malloc(MAX_ZONE_FILE_SIZE);
    long count = bytes ? read(fd, bytes, MAX_ZONE_FILE_SIZE) : 0;
    if (fd >= 0) close(fd);
    errno = saved_errno;
    if (count <= 0) return free(bytes), NULL;
    return realloc(bytes, *size = count);
}

static const char *get_host_zone_name(const char *name) {
    const char *suffix = strstr(name, "/zoneinfo/");
    return !strcmp(name, DEFAULT_ZONE) ? 0 : suffix ? suffix + strlen("/zoneinfo/") : name;
}

static const unsigned char *read_host_zone_file(const char *name, size_t *size) {
    name = get_host_zone_name(name);
    unsigned char *bytes = (*size = __ll2js_read_zone_file(name, 0, 0)) ? malloc(*size) : 0;
    if (bytes) __ll2js_read_zone_file(name, bytes, *size);
    return bytes;
}

/* A zone that the host does not know either is UTC, as it is natively. */
static void select_host_zone(const char *name) {
    if (!*name || !strcmp(name, "Etc/UTC") || !strcmp(name, "UTC")) return;
    name = get_host_zone_name(name);
    int error = __ll2js_get_zone_period(name, 0, &(struct host_zone_period){0});
    if (error == HOST_ENOSYS) __ll2js_fatal("TZ names a zone, but the engine has no Intl; embed /usr/share/zoneinfo");
    is_host_zone = !error;
    if (is_host_zone) host_zone_name = name ? intern_string(name) : 0;
}

#include "time_zone_rules.inc"
#undef malloc

long __timezone;
int __daylight;
char *__tzname[2] = {"GMT", "GMT"};
weak_alias(__timezone, timezone);
weak_alias(__daylight, daylight);
weak_alias(__tzname, tzname);

struct period { long utc_offset; int is_dst; const char *abbreviation; };

static struct period get_period(long long time) {
    struct period period;
    struct host_zone_period host;
    if (is_host_zone) {
        __ll2js_get_zone_period(host_zone_name, time, &host);
        period = (struct period){host.utc_offset, host.is_dst, host.abbreviation};
    } else {
        apply_zone_rules(time, 0, &period.is_dst, &period.utc_offset, 0, &period.abbreviation);
    }
    period.abbreviation = intern_string(period.abbreviation);
    return period;
}

void tzset(void) {
    do_tzset();
    if (!is_new_zone) return;
    is_new_zone = 0;
    __timezone = rule_timezone;
    __daylight = rule_daylight;
    __tzname[0] = intern_string(rule_tzname[0]);
    __tzname[1] = intern_string(rule_tzname[rule_daylight]);
    /* As in glibc, a zone that once had daylight saving time still reports it. */
    if (zi && !rule_daylight)
        for (const unsigned char *type = index; type < types; type++)
            if (types[6 * *type + 4])
                __daylight = 1, __tzname[1] = intern_string((char *)abbrevs + types[6 * *type + 5]);
    if (!is_host_zone) return;
    for (int quarter = 0; quarter < 4; quarter++) {
        struct period period = get_period(time(0) + quarter * 91LL * DAY);
        __tzname[period.is_dst] = (char *)period.abbreviation;
        if (period.is_dst) __daylight = 1;
        else __timezone = -period.utc_offset;
    }
    if (!__daylight) __tzname[1] = __tzname[0];
}

/* Only musl's localtime_r calls this, with a time in UTC. */
void __secs_to_zone(long long time, [[maybe_unused]] int is_local, int *is_dst, long *offset,
                    [[maybe_unused]] long *other_offset, const char **name) {
    tzset();
    struct period period = get_period(time);
    *is_dst = period.is_dst, *offset = period.utc_offset, *name = period.abbreviation;
}

const char *__tm_to_tzname(const struct tm *fields) {
    tzset();
    return fields->__tm_zone ?: __tzname[fields->tm_isdst > 0];
}

/* The offset of the nearest period whose DST flag is `is_dst`. If there is none, DST counts as one hour. */
static long find_offset(long long time, int is_dst, long current_offset) {
    enum { STRIDE = 601200, MAX_DISTANCE = 229222800 }; /* The shortest period, and half of the longest gap. */
    for (int distance = STRIDE; distance < MAX_DISTANCE && (zi || __daylight); distance += STRIDE)
        for (int direction = -1; direction <= 1; direction += 2) {
            struct period period = get_period(time + direction * distance);
            if (period.is_dst == is_dst) return period.utc_offset;
        }
    return current_offset + (is_dst ? 3600 : -3600);
}

time_t mktime(struct tm *fields) {
    long long local = __tm_to_secs(fields);
    int is_dst = fields->tm_isdst < 0 ? -1 : fields->tm_isdst > 0;
    tzset();
    /* A repeated time is its first occurrence unless the flag says otherwise. A skipped one has the earlier offset. */
    struct period earlier = get_period(local - DAY), later = get_period(local + DAY);
    struct period first = get_period(local - earlier.utc_offset), second = get_period(local - later.utc_offset);
    int is_earlier_valid = first.utc_offset == earlier.utc_offset,
        is_later_valid = second.utc_offset == later.utc_offset;
    struct period period = is_earlier_valid ? first : is_later_valid ? second : earlier;
    if (is_dst >= 0 && period.is_dst != is_dst)
        period.utc_offset = later.is_dst == is_dst ? later.utc_offset : find_offset(local, is_dst, period.utc_offset);
    long long seconds = local - period.utc_offset;
    time_t result = seconds;
    struct tm normalized;
    if (result != seconds || !localtime_r(&result, &normalized)) return errno = EOVERFLOW, -1;
    *fields = normalized;
    return result;
}
