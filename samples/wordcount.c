/* Prints the ten commonest words of standard input. */
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
  char text[32];
  int count;
} Word;

static int by_count(const void *left, const void *right) {
  const Word *a = left, *b = right;
  return a->count != b->count ? b->count - a->count : strcmp(a->text, b->text);
}

int main(void) {
  Word *words = NULL, word = {"", 1};
  size_t used = 0;
  while (scanf("%31s", word.text) == 1) {
    for (char *letter = word.text; *letter; letter++) *letter = tolower((unsigned char)*letter);
    size_t i = 0;
    while (i < used && strcmp(words[i].text, word.text) != 0) i++;
    if (i < used) {
      words[i].count++;
    } else {
      if (!(words = realloc(words, ++used * sizeof *words))) return 1;
      words[i] = word;
    }
  }
  if (used) qsort(words, used, sizeof *words, by_count);
  for (size_t i = 0; i < used && i < 10; i++) printf("%5d %s\n", words[i].count, words[i].text);
  free(words);
  return 0;
}
