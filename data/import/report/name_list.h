/* The names of many things in one warning: "a, b, c and 20 more". */
#pragma once

enum { NAME_LIST_SIZE = 640 };

/* A zeroed NameList is empty. */
typedef struct NameList {
    char text[NAME_LIST_SIZE];
    int count;
    int names_length; /* the length of the text before " and" */
} NameList;

void name_list_add(NameList *list, const char *name);
