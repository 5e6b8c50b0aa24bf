#pragma once

struct ffblk {
    char ff_reserved[30];
    char ff_name[13];
};

int findfirst(const char *pattern, struct ffblk *found, int attributes);
int findnext(struct ffblk *found);
