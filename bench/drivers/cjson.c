/* cJSON: build, print, parse, copy and free a document. Many small allocations, and number conversion. */
#include "driver.h"
#include "cJSON.h"

static void run(int scale) {
  char *words = make_text(1024), name[24] = {0};
  uint32_t sum = 0;
  for (int round = 0; round < scale; round++) {
    cJSON *list = cJSON_CreateArray();
    for (int i = 0; i < 60; i++) {
      cJSON *item = cJSON_CreateObject();
      memcpy(name, words + next_random() % 1000, sizeof name - 1);
      cJSON_AddStringToObject(item, "name", name);
      cJSON_AddNumberToObject(item, "price", next_random() % 100000 / 8.0);
      cJSON_AddBoolToObject(item, "sold", next_random() & 1);
      cJSON *tags = cJSON_AddArrayToObject(item, "tags");
      for (int j = 0; j < 4; j++) cJSON_AddItemToArray(tags, cJSON_CreateString(name + 16 + j));
      cJSON_AddItemToArray(list, item);
    }
    char *text = cJSON_Print(list);
    cJSON *parsed = cJSON_Parse(text), *copy = cJSON_Duplicate(parsed, 1);
    REQUIRE(cJSON_Compare(list, copy, 1));
    sum = checksum(sum, text, strlen(text));
    cJSON_Delete(list);
    cJSON_Delete(parsed);
    cJSON_Delete(copy);
    free(text);
  }
  printf("%08x\n", sum);
}
