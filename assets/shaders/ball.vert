// A square that covers a ball, or with HALO its glow. The ball's number is the vertex's x.

#include "guarded.glsl"
#include "sprite.glsl"

uniform vec4 balls[16];  // the centre, and 0 if absent, 1 if there, or 2 if it glows
uniform vec4 turns[16];  // quaternions

out vec3 sight;  // from the eye
flat out vec4 ball;
flat out vec4 turn;
flat out vec4 paint;  // sRGB, and the number
flat out vec3 eye;

void main() {
    ball = balls[int(p3d_Vertex.x)];
    turn = turns[int(p3d_Vertex.x)];
    paint = vec4(p3d_Color.rgb, p3d_Vertex.x);
    eye = eye_place();
#ifdef HALO
    float radius = BALL_RADIUS * HALO, is_drawn = step(2.0, ball.w);
#else
    float radius = BALL_RADIUS, is_drawn = step(1.0, ball.w);
#endif
    float away = distance(eye, ball.xyz);
    float outline = radius * away * inverse_root(max(away * away - radius * radius, 1e-6));
    vec3 corner = corner_facing_the_eye(ball.xyz, (outline + 0.002 * away) * is_drawn);
    sight = corner - eye;
    gl_Position = p3d_ViewProjectionMatrix * vec4(corner, 1.0);
    gl_Position.z = 0.0;  // each pixel finds its own depth, so the near plane need not cut it
}
