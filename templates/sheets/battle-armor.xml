{# One squad's strip of a battle armor record sheet, several of which share a page. Lengths are millimetres, and
   type sizes are points. docs/templates.md explains the elements, the blocks and the data in `squad`. #}

<column format="1" name="strip" gap="0.5">

  <row name="heading" height="5.8" underline="rule" inset="0 0 0.7 0" gap="2">
    <block name="title"/>
    <block name="badges" width="fit"/>
    <text label="Ground" size="11" face="black" width="fit">{{ squad.ground_mp }}</text>
    {% for label, mp in [("Jump", squad.jump_mp), ("VTOL", squad.vtol_mp), ("Underwater", squad.underwater_mp)] if mp %}
    <text label="{{ label }}" size="11" face="black" width="fit">{{ mp }}</text>
    {% endfor %}
    <text label="BV" size="11" face="black" width="fit">{{ squad.bv | thousands }}</text>
  </row>

  <row name="body" gap="2">
    {# Each list takes the height that it needs. If they do not all fit, they continue on another page. #}
    <column name="lists" flow="yes">
      <text name="facts">{{ squad.facts }}</text>
      <block name="crew"/>
      <block name="weapons"/>
      <block name="ammunition"/>
      <block name="notes"/>
    </column>
    <block name="suit" width="21" height="27" margin="0.5 0 0 0"/>
    <column name="armor" width="75" gap="0.3">
      <text name="armor type" height="3">
        {{ squad.armor_type | capitalize }} armor, {{ squad.armor }} {{ "point" if squad.armor == 1 else "points" }}
        {%- if squad.armor_effect %}: {{ squad.armor_effect }}{% endif %}
      </text>
      <block name="troopers" height="{{ [room.height - 13, [squad.troopers * 6.8, 20] | max] | min | round(2, 'floor') }}"/>
      <text name="abilities" height="3" face="bold">
        {{ "Leg and swarm attacks" if squad.attacks_mechs else "No anti-'Mech attacks" }} ·
        {{ "Rides on " ~ squad.rides_on if squad.rides_on else "Not mechanized" }}
      </text>
    </column>
  </row>

</column>
