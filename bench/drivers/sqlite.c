/* SQLite in memory: inserts, indexes, joins, grouping, pattern matching, updates and deletes. */
#include "driver.h"
#include "sqlite3.h"

static sqlite3 *database;

static int print_row(void *unused, int count, char **values, char **names) {
  for (int i = 0; i < count; i++) printf("%s%c", values[i] ? values[i] : "NULL", i + 1 < count ? '|' : '\n');
  return 0;
}

static void execute(const char *sql) { REQUIRE(sqlite3_exec(database, sql, print_row, NULL, NULL) == SQLITE_OK); }

static void run(int scale) {
  int rows = scale * 50;
  char *text = make_text(4096 + 32);
  sqlite3_stmt *insert;
  /* A fixed seed, since not every engine has a source of randomness. */
  sqlite3_test_control(SQLITE_TESTCTRL_PRNG_SEED, 1, (sqlite3 *)0);
  REQUIRE(sqlite3_open(":memory:", &database) == SQLITE_OK);
  execute("PRAGMA temp_store = MEMORY; BEGIN;"
          "CREATE TABLE item(id INTEGER PRIMARY KEY, parent INTEGER, price REAL, name TEXT);"
          "CREATE INDEX by_parent ON item(parent)");
  REQUIRE(sqlite3_prepare_v2(database, "INSERT INTO item VALUES(NULL, ?, ?, ?)", -1, &insert, NULL) == SQLITE_OK);
  for (int i = 0; i < rows; i++) {
    sqlite3_bind_int(insert, 1, next_random() % rows);
    sqlite3_bind_double(insert, 2, next_random() % 10000 / 4.0);
    sqlite3_bind_text(insert, 3, text + next_random() % 4096, 8 + i % 24, SQLITE_STATIC);
    REQUIRE(sqlite3_step(insert) == SQLITE_DONE);
    sqlite3_reset(insert);
  }
  sqlite3_finalize(insert);
  execute("COMMIT; CREATE INDEX by_name ON item(name);"
          "SELECT count(*), CAST(sum(b.price) AS INTEGER) FROM item a JOIN item b ON a.parent = b.id;"
          "SELECT parent % 97 AS k, count(*), CAST(max(price) AS INTEGER) FROM item GROUP BY k ORDER BY 2, 1 LIMIT 3;"
          "SELECT count(DISTINCT upper(substr(name, 2, 5))) FROM item WHERE name LIKE '%e%t%';"
          "UPDATE item SET price = price * 2, name = name || id WHERE id % 3 = 0;"
          "DELETE FROM item WHERE parent % 5 = 1;"
          "SELECT count(*), sum(length(name)) FROM item");
  sqlite3_close(database);
}
