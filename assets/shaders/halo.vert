#include "ball.vert"
