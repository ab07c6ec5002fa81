#pragma once

void jump_to(void (*method)(void));
void (*find(void))(void);
