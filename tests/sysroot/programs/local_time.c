/* Local time in the zone of the environment, and then in each zone that an argument names. */
#define _GNU_SOURCE
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static void show_time(struct tm *fields, long long seconds) {
    char text[80];
    strftime(text, sizeof text, "%F %T %z %Z", fields);
    printf("%lld %s dst %d\n", seconds, text, fields->tm_isdst);
}

static void show_zone(void) {
    tzset();
    printf("%s %ld\n", tzname[0], timezone);
    time_t times[] = {86400 * 800, 1705000000, 1720000000, 1710053999, 1710054000, 1730613599, 1730613600, 2140000000};
    for (int i = 0; i < sizeof times / sizeof *times; i++) show_time(localtime(&times[i]), times[i]);
    /* Month, day, hour and DST flag: ordinary times, New York's skipped and repeated hours, and contradicting flags. */
    int dates[][4] = {{0, 15, 12, -1}, {6, 15, 12, -1}, {2, 10, 2, -1}, {10, 3, 1, 0}, {10, 3, 1, 1}, {0, 15, 12, 1}, {6, 45, 12, 0}};
    for (int i = 0; i < sizeof dates / sizeof *dates; i++) {
        struct tm fields = {0, 30, dates[i][2], dates[i][1], dates[i][0], 124, .tm_isdst = dates[i][3]};
        show_time(&fields, mktime(&fields));
    }
}

int main(int count, char **arguments) {
    show_zone();
    for (int i = 1; i < count; i++) setenv("TZ", arguments[i], 1), show_zone();
    setenv("TZ", "Europe/Berlin", 1);
    time_t before_epoch = -315619200;
    show_time(localtime(&before_epoch), before_epoch);
    struct tm fields = *gmtime(&before_epoch);
    show_time(&fields, timegm(&fields));
}
