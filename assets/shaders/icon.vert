// A ball's icon on the scoreboard. The vertex's x is the ball's index, and its y the ball's number.

uniform mat4 p3d_ModelViewProjectionMatrix;
uniform vec4 icons[MOST_BALLS];  // the centre, and the radius

in vec4 p3d_Vertex;
in vec4 p3d_Color;
in vec2 p3d_MultiTexCoord0;

out vec2 uv;
flat out vec4 paint;

void main() {
    vec4 icon = icons[int(p3d_Vertex.x)];
    uv = 1.15 * p3d_MultiTexCoord0;
    paint = vec4(p3d_Color.rgb, p3d_Vertex.y);
    gl_Position = p3d_ModelViewProjectionMatrix * vec4(icon.xyz + icon.w * vec3(uv.x, 0.0, uv.y), 1.0);
}
