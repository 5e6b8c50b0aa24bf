#include "data/import/report/name_list.h"

#include <stdio.h>

enum { NAMED_MOST = 8, NAME_LENGTH_MOST = 64 };
_Static_assert((NAMED_MOST + 1) * (NAME_LENGTH_MOST + 2) < NAME_LIST_SIZE, "the text always fits");

void name_list_add(NameList *list, const char *name)
{
    char *end = list->text + list->names_length;
    size_t room = sizeof list->text - list->names_length;
    if (++list->count > NAMED_MOST)
        snprintf(end, room, " and %d more", list->count - NAMED_MOST);
    else
        list->names_length +=
            snprintf(end, room, "%s%.*s", list->count > 1 ? ", " : "", NAME_LENGTH_MOST, name);
}
