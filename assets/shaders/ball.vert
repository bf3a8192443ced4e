// A square that covers a ball, or with HALO its glow. The vertex's x is the ball's index,
// and its y is the ball's number.

#include "guarded.glsl"
#include "sprite.glsl"

uniform vec4 balls[BALLS];  // the centre, and the radius, which is 0 if it is absent
uniform vec4 turns[BALLS];  // quaternions
uniform vec4 glows[BALLS];  // x is 1 if it glows

out vec3 sight;  // from the eye
flat out vec4 ball;
flat out vec4 turn;
flat out vec4 paint;  // sRGB, and the number
flat out vec3 eye;
flat out float glow;

void main() {
    ball = balls[int(p3d_Vertex.x)];
    turn = turns[int(p3d_Vertex.x)];
    glow = glows[int(p3d_Vertex.x)].x;
    paint = vec4(p3d_Color.rgb, p3d_Vertex.y);
    eye = eye_place();
#ifdef HALO
    float radius = ball.w * HALO, is_drawn = sign(ball.w) * glow;
#else
    float radius = ball.w, is_drawn = sign(ball.w);
#endif
    float away = distance(eye, ball.xyz);
    float outline = radius * away * inverse_root(max(away * away - radius * radius, 1e-6));
    vec3 corner = corner_facing_the_eye(ball.xyz, (outline + 0.002 * away) * is_drawn);
    sight = corner - eye;
    gl_Position = p3d_ViewProjectionMatrix * vec4(corner, 1.0);
    gl_Position.z = 0.0;  // each pixel finds its own depth, so the near plane need not cut it
}
