#pragma once

void empty(void);
void jump_to(void (*method)(void));
void (*find(void))(void);
void add(long *word);
void add_to_both(long *first, long *second);
